@tool
extends RefCounted
## Reads the files of one kit. Comarca's manual describes them, under "The kit".

var folder: String
var manifest: Dictionary
var origin: Vector2
var samples: Vector2i
var spacing: float
var heights: Image

var _textures: Dictionary = {}


func _init(kit_folder: String) -> void:
	folder = kit_folder
	manifest = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("kit.json")))
	origin = Vector2(manifest.origin[0], manifest.origin[1])
	samples = Vector2i(int(manifest.columns), int(manifest.rows))
	spacing = manifest.spacing
	heights = Image.create_from_data(
			samples.x, samples.y, false, Image.FORMAT_RF, bytes("heights.bin"))
	_textures["heights.bin"] = ImageTexture.create_from_image(heights)


static func vector(numbers: Array, index: int = 0) -> Vector3:
	return Vector3(numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2])


func area() -> Rect2:
	return Rect2(origin, Vector2(samples - Vector2i.ONE) * spacing)


func bytes(file: String) -> PackedByteArray:
	return FileAccess.get_file_as_bytes(folder.path_join(file))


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
