// The gallery's pictures cannot show a pattern, so a design's page also draws it as the world does.
import { Preview } from "./draw/preview";
import { Library } from "./model/library";
import { fetchDesign } from "./net/http";

const canvas = document.querySelector<HTMLCanvasElement>("canvas[data-design]");
if (canvas?.dataset.design) {
  await new Preview(canvas, new Library(fetchDesign)).show(await fetchDesign(canvas.dataset.design));
  canvas.closest("figure")?.removeAttribute("hidden");
}
