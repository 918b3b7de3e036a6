@tool
extends "files.gd"
## The manifest and the rasters of one kit. All places here are measured from the kit's offset, so
## that they are small enough for 32 bits.

const Art := preload("art.gd")

var art: Art
var manifest: Dictionary
## Comarca's x and z of this kit's zero. They are not a Vector2, which would round them.
var offset: Array
var origin: Vector2
var samples: Vector2i
var spacing: float
var heights: Image
## Whether it has all the detail. The other kits are for the distance, and nothing in them collides.
var is_full: bool

var _textures: Dictionary[String, Texture] = {}


func _init(source: Variant, shared: Art) -> void:
	super(source)
	art = shared
	manifest = JSON.parse_string(bytes("kit.json").get_string_from_utf8())
	offset = manifest.get("offset", [0.0, 0.0])
	origin = Vector2(manifest.origin[0] - offset[0], manifest.origin[1] - offset[1])
	samples = Vector2i(int(manifest.columns), int(manifest.rows))
	spacing = manifest.spacing
	heights = Image.create_from_data(samples.x, samples.y, false, Image.FORMAT_RF,
			float_bytes("heights.bin", samples.x * samples.y))
	is_full = has("cover.png")


static func vector(numbers: Array, index: int = 0) -> Vector3:
	return Vector3(numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2])


## The height in a cell from those of its corners, which go row by row. Cells are split from
## north-west to south-east.
static func height_in_cell(corners: PackedFloat32Array, inside: Vector2) -> float:
	var between := corners[1 if inside.x > inside.y else 2]
	return corners[0] + (between - corners[0]) * maxf(inside.x, inside.y) \
			+ (corners[3] - between) * minf(inside.x, inside.y)


## A position from kit.json, or one of a flat list of them.
func point(numbers: Array, index: int = 0) -> Vector3:
	var first := 3 * index
	return Vector3(numbers[first] - offset[0], numbers[first + 1], numbers[first + 2] - offset[1])


func area() -> Rect2:
	return Rect2(origin, Vector2(samples - Vector2i.ONE) * spacing)


## The altitude of the ground, or of its nearest edge.
func height_at(place: Vector2) -> float:
	var cell := (place - origin) / spacing
	var first := Vector2i(cell.floor()).clamp(Vector2i.ZERO, samples - Vector2i(2, 2))
	var corners := heights.get_region(Rect2i(first, Vector2i(2, 2))).get_data().to_float32_array()
	return height_in_cell(corners, (cell - Vector2(first)).clampf(0.0, 1.0))


## Frees the library's copy of the files, once all is built from them.
func forget_files() -> void:
	_memory = {}


func texture(file: String) -> Texture:
	if not _textures.has(file):
		var picture := heights if file == "heights.bin" else image(file)
		if file == "paint.png":
			picture.generate_mipmaps()
		_textures[file] = ImageTexture.create_from_image(picture)
	return _textures[file]


## A material with what land.gdshaderinc needs.
func material(shader: String) -> ShaderMaterial:
	var result := art.material(shader)
	result.set_shader_parameter("heights", texture("heights.bin"))
	for raster: String in ["ways", "yards", "paint"]:
		result.set_shader_parameter(raster, texture(raster + ".png"))
	result.set_shader_parameter("origin", origin)
	result.set_shader_parameter("spacing", spacing)
	return result


## A material whose shader also includes ground.gdshaderinc.
func ground_material(shader: String) -> ShaderMaterial:
	var result := material(shader)
	var shared := art.ground(manifest.layers)
	for parameter: String in shared:
		result.set_shader_parameter(parameter, shared[parameter])
	if not _textures.has("weights"):
		var planes: Array[Image] = []
		for plane: int in ceili(manifest.layers.size() / 4.0):
			planes.append(image_with_mipmaps("weights_%d.png" % plane))
		var weights := Texture2DArray.new()
		weights.create_from_images(planes)
		_textures["weights"] = weights
	result.set_shader_parameter("weights", _textures["weights"])
	result.set_shader_parameter("furrows", texture("furrows.png"))
	return result
