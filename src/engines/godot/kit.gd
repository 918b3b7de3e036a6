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
