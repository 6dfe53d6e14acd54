-- A motion goes on by itself, so this runs once and is finished.
world.setPart("hub", { motion = { channel = "rotationz", kind = "spin", amount = -360, period = 9 } })
