@tool
extends Node3D
## Trees as one MultiMesh for each species and chunk, and ground cover round the camera. Trunks get
## their collision when the camera comes near.

const Kit := preload("kit.gd")

const CHUNK_SIDE := 128.0  # metres
const FLOATS_PER_TREE := 12
## The error of each coarser mesh, as a share of the tree's height. Godot changes to it where that
## is a pixel.
const LOD_ERRORS: Array[float] = [0.005, 0.016]
## Trees are drawn out to this many of their heights.
const RANGE_IN_HEIGHTS := 450.0
const COVER_RANGE := 42.0  # metres
## Metres between the places where grass, flowers and rocks may stand.
const COVER_SPACINGS: Array[float] = [0.5, 1.0, 2.0]

var _kit: Kit
var _trunks: Dictionary = {}  # by chunk: pairs of a species and its MultiMesh's buffer
var _covers: Array[MultiMeshInstance3D] = []


func _init(kit: Kit = null) -> void:
	if kit == null:
		return
	name = "Plants"
	_kit = kit
	var meshes := kit.meshes("plants.glb")
	for species: Dictionary in kit.manifest.species:
		_add_species(species, meshes)
	for kind: int in kit.manifest.cover.size():
		_add_cover(kind, meshes[kit.manifest.cover[kind].node])


func _physics_process(_delta: float) -> void:
	var camera := get_viewport().get_camera_3d()
	if camera == null or _kit == null:
		return
	var eye := to_local(camera.global_position)
	var place := Vector2(eye.x, eye.z)
	var cell := Vector2i((place - _kit.origin) / _kit.spacing)
	cell = cell.clamp(Vector2i.ZERO, _kit.samples - Vector2i.ONE)
	var corner := place.snappedf(COVER_SPACINGS[-1])
	for cover: MultiMeshInstance3D in _covers:
		cover.position = Vector3(corner.x, _kit.heights.get_pixelv(cell).r, corner.y)
		var material: ShaderMaterial = cover.material_override
		material.set_shader_parameter("centre", cover.position)
		material.set_shader_parameter("world_to_land", Projection(global_transform.affine_inverse()))
	var chunk := Vector2i(((place - _kit.origin) / CHUNK_SIDE - Vector2(0.5, 0.5)).floor())
	for side: Vector2i in [Vector2i(0, 0), Vector2i(1, 0), Vector2i(0, 1), Vector2i(1, 1)]:
		for stand: Array in _trunks.get(chunk + side, []):
			_add_trunks(stand[0], stand[1])
		_trunks.erase(chunk + side)


func _add_species(species: Dictionary, meshes: Dictionary) -> void:
	var mesh := _mesh_with_lods(species, meshes)
	var floats := int(species.count) * FLOATS_PER_TREE
	var matrices := _kit.float_bytes(species.instances, floats).to_float32_array()
	var columns := int(_kit.manifest.chunk_columns)
	var group := Node3D.new()
	var species_name: String = species.name
	group.name = species_name.validate_node_name()
	group.set_meta("species", species_name)
	add_child(group, true)
	var first := 0
	for index: int in species.chunks.size():
		var count := int(species.chunks[index])
		if count == 0:
			continue
		var buffer := matrices.slice(first, first + count * FLOATS_PER_TREE)
		first += buffer.size()
		var trees := _multimesh(mesh, buffer)
		trees.name = "Trees_%d" % index
		trees.visibility_range_end = RANGE_IN_HEIGHTS * species.height
		group.add_child(trees)
		if species.trunk_radius > 0 and not Engine.is_editor_hint():
			var chunk := Vector2i(index % columns, floori(index / float(columns)))
			_trunks.get_or_add(chunk, []).append([species, buffer])


func _multimesh(mesh: Mesh, buffer: PackedFloat32Array) -> MultiMeshInstance3D:
	var instance := MultiMeshInstance3D.new()
	instance.multimesh = MultiMesh.new()
	instance.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	instance.multimesh.mesh = mesh
	instance.multimesh.instance_count = floori(buffer.size() / float(FLOATS_PER_TREE))
	instance.multimesh.buffer = buffer
	return instance


## One surface holds the vertices of all three meshes, and each level of detail indexes its own.
func _mesh_with_lods(species: Dictionary, meshes: Dictionary) -> ArrayMesh:
	var arrays: Array = meshes[species.node + "_lod0"].get_surface_arrays(0)
	arrays[Mesh.ARRAY_TANGENT] = null
	var lods: Dictionary = {}
	for level: int in LOD_ERRORS.size():
		var coarser: Array = meshes["%s_lod%d" % [species.node, level + 1]].get_surface_arrays(0)
		var indices: PackedInt32Array = coarser[Mesh.ARRAY_INDEX]
		for i: int in indices.size():
			indices[i] += arrays[Mesh.ARRAY_VERTEX].size()
		for kind: int in [Mesh.ARRAY_VERTEX, Mesh.ARRAY_NORMAL, Mesh.ARRAY_TEX_UV, Mesh.ARRAY_COLOR]:
			arrays[kind] += coarser[kind]
		if indices.size() < arrays[Mesh.ARRAY_INDEX].size():
			lods[LOD_ERRORS[level] * species.height] = indices
	var material := _kit.material("tree")
	material.set_shader_parameter("atlas", _kit.texture(species.texture))
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], lods)
	mesh.surface_set_material(0, material)
	return mesh


func _add_trunks(species: Dictionary, buffer: PackedFloat32Array) -> void:
	var body := StaticBody3D.new()
	var shapes: Dictionary = {}  # by their scale in tenths
	for first: int in range(0, buffer.size(), FLOATS_PER_TREE):
		var tenths := maxi(roundi(10 * buffer[first + 5]), 1)
		if not shapes.has(tenths):
			var shape := CylinderShape3D.new()
			shape.radius = species.trunk_radius * tenths / 10.0
			shape.height = species.height * tenths / 10.0
			shapes[tenths] = shape
		var trunk := body.create_shape_owner(body)
		body.shape_owner_add_shape(trunk, shapes[tenths])
		var foot := Vector3(buffer[first + 3], buffer[first + 7], buffer[first + 11])
		body.shape_owner_set_transform(trunk, Transform3D(Basis.IDENTITY, foot))
	body.set_meta("kind", "trunks")
	add_child(body)


## A round patch of instances that follows the camera. The shader stands each on the ground, or
## hides it, by the density there.
func _add_cover(kind: int, source: ImporterMesh) -> void:
	var spacing := COVER_SPACINGS[kind]
	var steps := int(COVER_RANGE / spacing)
	var buffer := PackedFloat32Array()
	for row: int in range(-steps, steps):
		for col: int in range(-steps, steps):
			if Vector2(col, row).length() < steps:
				buffer.append_array([1, 0, 0, col * spacing, 0, 1, 0, 0, 0, 0, 1, row * spacing])
	var material := _kit.material("cover")
	material.set_shader_parameter("atlas", _kit.texture(_kit.manifest.cover[kind].texture))
	material.set_shader_parameter("densities", _kit.texture("cover.png"))
	material.set_shader_parameter("kind", kind)
	material.set_shader_parameter("cell_size", spacing)
	material.set_shader_parameter("reach", COVER_RANGE)
	var cover := _multimesh(source.get_mesh(), buffer)
	cover.name = "Cover_%d" % kind
	cover.material_override = material
	cover.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	cover.custom_aabb = AABB(-Vector3.ONE * COVER_RANGE, Vector3.ONE * 2 * COVER_RANGE)
	cover.visibility_range_end = COVER_RANGE
	add_child(cover)
	_covers.append(cover)
