@tool
extends RefCounted
## Reads the files of a kit, from a folder or as the C library hands them over. Comarca's manual
## describes them, under "The kit".

const BYTES_PER_FLOAT := 4
## By the number of channels.
const FORMATS: Dictionary[int, Image.Format] = {
	1: Image.FORMAT_L8, 3: Image.FORMAT_RGB8, 4: Image.FORMAT_RGBA8,
}

var _folder := ""
## By its name, each file's bytes, or a picture's [pixels, columns, rows, channels].
var _memory: Dictionary = {}


## `source` is a folder's path, or the library's Dictionary.
func _init(source: Variant) -> void:
	if source is String:
		_folder = source
	else:
		_memory = source


func has(file: String) -> bool:
	return _memory.has(file) if _memory else FileAccess.file_exists(_folder.path_join(file))


func bytes(file: String) -> PackedByteArray:
	return _memory[file] if _memory else FileAccess.get_file_as_bytes(_folder.path_join(file))


## The `count` floats of a .bin file. A shipped game holds no .bin files, so they are read from the
## picture beside it, whose pixels are the same bytes.
func float_bytes(file: String, count: int) -> PackedByteArray:
	if _memory:
		return _memory[file]
	return image(file + ".png").get_data().slice(0, count * BYTES_PER_FLOAT)


func image(file: String) -> Image:
	if _memory:
		var entry: Array = _memory[file]
		return Image.create_from_data(entry[1], entry[2], false, FORMATS[int(entry[3])], entry[0])
	var picture := Image.new()
	picture.load_png_from_buffer(bytes(file))
	return picture


func image_with_mipmaps(file: String) -> Image:
	var picture := image(file)
	picture.generate_mipmaps()
	return picture


## The meshes of a glTF file by their nodes' names. A file that is not there has none.
func meshes(file: String) -> Dictionary[String, ImporterMesh]:
	var found: Dictionary[String, ImporterMesh] = {}
	if not has(file):
		return found
	var state := GLTFState.new()
	state.set_handle_binary_image(GLTFState.HANDLE_BINARY_DISCARD_TEXTURES)
	GLTFDocument.new().append_from_buffer(bytes(file), "", state)
	var all := state.get_meshes()
	for node: GLTFNode in state.get_nodes():
		found[node.original_name] = all[node.mesh].mesh
	return found


## The collision of a mesh's triangles. Mesh.create_trimesh_shape would ask the renderer for them,
## which only answers on the main thread.
static func shape_of(mesh: ImporterMesh) -> ConcavePolygonShape3D:
	var corners := PackedVector3Array()
	for surface: int in mesh.get_surface_count():
		var arrays := mesh.get_surface_arrays(surface)
		var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
		for index: int in arrays[Mesh.ARRAY_INDEX] as PackedInt32Array:
			corners.append(vertices[index])
	var shape := ConcavePolygonShape3D.new()
	shape.set_faces(corners)
	return shape
