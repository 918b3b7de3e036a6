@tool
extends Node3D
## Cliffs, caves, tunnels and arches with their collision, and waterfalls. Each piece is a body with
## the metadata "kind".

const Kit := preload("kit.gd")

## Metres from a piece's bounds at which each coarser level of detail begins.
const LOD_RANGES: Array[float] = [0.0, 250.0, 900.0]
## Metres from the camera within which a cliff collides as it is drawn. Further off it is coarser.
const EXACT_RANGE := 60.0
## For each type of rock: the share of a triangle's own normal, and the strength of thin beds.
const LOOKS: Dictionary[String, Vector2] = {
	"granite": Vector2(0.35, 0.0), "limestone": Vector2(0.65, 0.45), "sandstone": Vector2(0.65, 1.0),
}

var _rock: ShaderMaterial
var _water: ShaderMaterial
## The finest mesh of each cliff that still has its coarse collision.
var _coarse: Dictionary[CollisionShape3D, Mesh] = {}


func _init(kit: Kit = null) -> void:
	if kit == null:
		return
	name = "Rock"
	var meshes := kit.meshes("rock.glb")
	if meshes.is_empty():
		return
	_rock = kit.ground_material("rock")
	_rock.set_shader_parameter("facet_share", LOOKS[kit.manifest.rock_type].x)
	_rock.set_shader_parameter("bedding", LOOKS[kit.manifest.rock_type].y)
	_water = kit.material("waterfall")
	set_notify_transform(true)
	for entry: Dictionary in kit.manifest.rock:
		var levels: Array[Mesh] = []
		for lod: int in int(entry.lods):
			levels.append(meshes["%s_lod%d" % [entry.node, lod]].get_mesh())
		_add_piece(entry, levels, kit.point(entry.position))


func _notification(what: int) -> void:
	if _rock != null and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_TRANSFORM_CHANGED]:
		_rock.set_shader_parameter("world_to_land", Projection(global_transform.affine_inverse()))


func _physics_process(_delta: float) -> void:
	var camera := get_viewport().get_camera_3d()
	if camera == null:
		return
	for collision: CollisionShape3D in _coarse:
		var mesh := _coarse[collision]
		if mesh.get_aabb().grow(EXACT_RANGE).has_point(collision.to_local(camera.global_position)):
			collision.shape = mesh.create_trimesh_shape()
			_coarse.erase(collision)
			return  # one in a frame


func _add_piece(entry: Dictionary, levels: Array[Mesh], place: Vector3) -> void:
	var is_water: bool = entry.kind == "waterfall"
	var piece := Node3D.new() if is_water else StaticBody3D.new()
	piece.name = entry.node
	piece.position = place
	piece.set_meta("kind", entry.kind)
	var bounds := levels[0].get_aabb()
	for lod: int in levels.size():
		var instance := MeshInstance3D.new()
		instance.mesh = levels[lod]
		instance.material_override = _water if is_water else _rock
		# Godot measures to the middle of the bounds, which must be one for all levels.
		instance.custom_aabb = bounds
		var radius := bounds.size.length() / 2
		instance.visibility_range_begin = LOD_RANGES[lod] + radius if lod > 0 else 0.0
		instance.visibility_range_end = LOD_RANGES[lod + 1] + radius if lod + 1 < levels.size() else 0.0
		instance.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF if is_water \
				else GeometryInstance3D.SHADOW_CASTING_SETTING_DOUBLE_SIDED
		piece.add_child(instance)
	if not is_water:
		var is_cliff: bool = entry.kind == "cliff"
		var collision := CollisionShape3D.new()
		collision.shape = levels[1 if is_cliff else 0].create_trimesh_shape()
		piece.add_child(collision)
		if is_cliff:
			_coarse[collision] = levels[0]
	add_child(piece)
