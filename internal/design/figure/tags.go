package figure

// The tags of a figure's trunk. Each is also the id of the part that carries it.
const (
	Root  = "root"
	Torso = "torso"
	Head  = "head"
)

// A limb's tag is one of these, then one of the sides.
const (
	upperArm = "upper_arm"
	lowerArm = "lower_arm"
	upperLeg = "upper_leg"
	lowerLeg = "lower_leg"

	left  = "_left" // towards +X, since a figure faces +Z
	right = "_right"
)

// Limbs returns the eight tags that an animator swings.
func Limbs() []string {
	return []string{
		upperArm + left, upperArm + right, lowerArm + left, lowerArm + right,
		upperLeg + left, upperLeg + right, lowerLeg + left, lowerLeg + right,
	}
}

// Required returns the seven tags that every character should carry.
func Required() []string {
	return []string{Root, Torso, Head, upperArm + left, upperArm + right, upperLeg + left, upperLeg + right}
}
