@tool
extends RefCounted
## Reads the files of one kit. Comarca's manual describes them, under "The kit".
## All places here are measured from the kit's offset, so that they are small enough for 32 bits.

const BYTES_PER_FLOAT := 4

var folder: String
var manifest: Dictionary
## Comarca's x and z of this kit's zero. They are not a Vector2, which would round them.
var offset: Array
var origin: Vector2
var samples: Vector2i
var spacing: float
var heights: Image

var _textures: Dictionary = {}
var _ground: Dictionary = {}  # the parameters of ground.gdshaderinc


func _init(kit_folder: String) -> void:
	folder = kit_folder
	manifest = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("kit.json")))
	offset = manifest.get("offset", [0.0, 0.0])
	origin = Vector2(manifest.origin[0] - offset[0], manifest.origin[1] - offset[1])
	samples = Vector2i(int(manifest.columns), int(manifest.rows))
	spacing = manifest.spacing
	heights = Image.create_from_data(samples.x, samples.y, false, Image.FORMAT_RF,
			float_bytes("heights.bin", samples.x * samples.y))
	_textures["heights.bin"] = ImageTexture.create_from_image(heights)


static func vector(numbers: Array, index: int = 0) -> Vector3:
	return Vector3(numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2])


## A position from kit.json, or one of a flat list of them.
func point(numbers: Array, index: int = 0) -> Vector3:
	var first := 3 * index
	return Vector3(numbers[first] - offset[0], numbers[first + 1], numbers[first + 2] - offset[1])


func area() -> Rect2:
	return Rect2(origin, Vector2(samples - Vector2i.ONE) * spacing)


func bytes(file: String) -> PackedByteArray:
	return FileAccess.get_file_as_bytes(folder.path_join(file))


## The `count` floats of a .bin file. A shipped game holds no .bin files, so they are read from the
## picture beside it, whose pixels are the same bytes.
func float_bytes(file: String, count: int) -> PackedByteArray:
	var picture := Image.new()
	picture.load_png_from_buffer(bytes(file + ".png"))
	return picture.get_data().slice(0, count * BYTES_PER_FLOAT)


func image(file: String) -> Image:
	var picture := Image.new()
	picture.load_png_from_buffer(bytes(file))
	picture.generate_mipmaps()
	return picture


func texture(file: String) -> Texture2D:
	if not _textures.has(file):
		_textures[file] = ImageTexture.create_from_image(image(file))
	return _textures[file]


## The meshes of a glTF file by their nodes' names. A file that is not there has none.
func meshes(file: String) -> Dictionary:
	var found: Dictionary = {}
	if not FileAccess.file_exists(folder.path_join(file)):
		return found
	var state := GLTFState.new()
	state.set_handle_binary_image(GLTFState.HANDLE_BINARY_DISCARD_TEXTURES)
	GLTFDocument.new().append_from_buffer(bytes(file), "", state)
	for node: GLTFNode in state.get_nodes():
		found[node.original_name] = state.get_meshes()[node.mesh].mesh
	return found


## A material with one of the shaders beside this script, and with what land.gdshaderinc needs.
func material(shader: String) -> ShaderMaterial:
	var result := ShaderMaterial.new()
	var script: Script = get_script()
	result.shader = load(script.resource_path.get_base_dir().path_join(shader + ".gdshader"))
	result.set_shader_parameter("heights", texture("heights.bin"))
	result.set_shader_parameter("ways", texture("ways.png"))
	result.set_shader_parameter("yards", texture("yards.png"))
	result.set_shader_parameter("paint", texture("paint.png"))
	result.set_shader_parameter("origin", origin)
	result.set_shader_parameter("spacing", spacing)
	return result


## A material whose shader also includes ground.gdshaderinc.
func ground_material(shader: String) -> ShaderMaterial:
	var result := material(shader)
	if _ground.is_empty():
		_read_ground()
	for parameter: String in _ground:
		result.set_shader_parameter(parameter, _ground[parameter])
	return result


func _read_ground() -> void:
	for kind: String in ["colour", "normal"]:
		var pictures: Array[Image] = []
		var size := Vector2i.ONE
		for layer: Dictionary in manifest.layers:
			pictures.append(image(layer[kind]))
			size = Vector2i(
				maxi(size.x, pictures[-1].get_width()), maxi(size.y, pictures[-1].get_height())
			)
		for picture: Image in pictures:  # an array's pictures have one size
			picture.resize(size.x, size.y)
		var array := Texture2DArray.new()
		array.create_from_images(pictures)
		_ground[kind + "s"] = array
	var looks := PackedVector3Array()
	var stretches := PackedFloat32Array()
	for layer: Dictionary in manifest.layers:
		looks.append(Vector3(1.0 / layer.tile_size, float(layer.is_rock), layer.variation))
		stretches.append(layer.tile_size / layer.tile_depth)
	_ground["looks"] = looks
	_ground["stretches"] = stretches
	var planes: Array[Image] = []
	for plane: int in ceili(looks.size() / 4.0):
		planes.append(image("weights_%d.png" % plane))
	var weights := Texture2DArray.new()
	weights.create_from_images(planes)
	_ground["weights"] = weights
	_ground["layer_count"] = looks.size()
	_ground["cobbles"] = texture("textures/finish_paving.png")
	_ground["gravel"] = texture("textures/finish_gravel.png")
