// A design's SVG drawings as textures. A drawing is only ever the source of an image, which can run and load nothing.
import { CanvasTexture, RepeatWrapping, SRGBColorSpace } from "three";

const TEXELS = 256;

/** A browser needs a namespace and a size, which an author may leave out, and a drawing fills its face whatever its own shape. */
export function asImage(svg: string): string {
  const ours = `<svg xmlns="http://www.w3.org/2000/svg" width="${TEXELS}" height="${TEXELS}" preserveAspectRatio="none"`;
  const root = svg.replace(/<!--.*?-->/gs, "").replace(/^.*?<svg((?:"[^"]*"|'[^']*'|[^>"'])*)>/s, (_, attributes: string) => {
    return `${ours}${attributes.replace(/\s(?:xmlns|width|height|preserveAspectRatio)\s*=\s*(?:"[^"]*"|'[^']*')/g, "")}>`;
  });
  return `data:image/svg+xml,${encodeURIComponent(root)}`;
}

/** The texture is white until the drawing has loaded, and where the drawing is clear. */
export function surfaceTexture(svg: string, loaded: () => void): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width: TEXELS, height: TEXELS });
  const pen = canvas.getContext("2d");
  if (pen) pen.fillStyle = "white";
  pen?.fillRect(0, 0, TEXELS, TEXELS);
  const texture = new CanvasTexture(canvas);
  texture.colorSpace = SRGBColorSpace;
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.anisotropy = 4;
  const image = new Image();
  image.onload = () => {
    pen?.drawImage(image, 0, 0, TEXELS, TEXELS);
    texture.needsUpdate = true;
    loaded();
  };
  image.src = asImage(svg);
  return texture;
}
