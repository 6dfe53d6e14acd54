package tidy

// What is said of each thing that changes the look and cannot be kept.
const (
	lostText   = "Text was left out. Convert it to paths or outlines in your editor, and import the drawing again."
	lostImage  = "A photograph or other embedded picture was left out. Trace it into shapes in your editor."
	lostFilter = "Effects such as blurs and shadows were left out. Draw them with gradients or see-through shapes."
	lostMask   = "A mask was left out, so what it hid now shows. Cut the shapes to size in your editor, with Intersect."
	lostClip   = "A clip that is not an upright rectangle was left out, so what it hid now shows. " +
		"Cut the shapes to size in your editor, with Intersect."
	lostScript    = "A script was left out, since a surface runs nothing. Draw whatever it made as shapes."
	lostAnimation = "Animation was left out, since a surface stands still. Draw it as it should stay."
	lostMarker    = "Arrowheads and other markers were left out. Convert their strokes to paths in your editor."
	lostBlend     = "Blend modes were left out. Set them to Normal in your editor, and choose the colours by eye."
	lostEmbedded  = "Embedded web content, such as a text box or an angular gradient, was left out. Redraw it as shapes."
	lostLink      = "Something from another file was left out. Copy it into the drawing itself."
	lostPaint     = "A colour or fill of an unusual kind was left out. Use plain RGB, or a linear or radial gradient."
	lostStyle     = "Some style rules were left out. Export the drawing with presentation attributes in place of CSS."
	lostPrecision = "Fine detail was rounded off to make the drawing fit. Simplify it in your editor if that shows."
)

var lostElements = map[string]string{
	"text": lostText, "flowRoot": lostText, "image": lostImage, "foreignObject": lostEmbedded, "script": lostScript,
	"animate": lostAnimation, "animateTransform": lostAnimation, "animateMotion": lostAnimation,
	"animateColor": lostAnimation, "set": lostAnimation,
}

// lostProperties are lost unless they are "none" or "normal". They are listed, so that losses come in one order.
var lostProperties = [][2]string{
	{"filter", lostFilter}, {"mix-blend-mode", lostBlend}, {"animation", lostAnimation},
	{"animation-name", lostAnimation}, {"onload", lostScript}, {"onclick", lostScript},
}
