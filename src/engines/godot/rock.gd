@tool
extends Node3D
## Cliffs, caves, tunnels and arches with their collision, and waterfalls. Each piece is a body with
## the metadata "kind".

const Kit := preload("kit.gd")

## Metres from a piece's bounds at which each coarser level of detail begins.
const LOD_RANGES: Array[float] = [0.0, 250.0, 900.0]
## Metres from the camera within which a cliff collides as it is drawn. Further off it is coarser.
const EXACT_RANGE := 60.0
## Metres. In a kit up to this width, every cliff collides as it is drawn.
const WIDEST_EXACT_KIT := 512.0
## For each type of rock: the share of a triangle's own normal, and the strength of thin beds.
const LOOKS: Dictionary[String, Vector2] = {
	"granite": Vector2(0.35, 0.0), "limestone": Vector2(0.65, 0.45), "sandstone": Vector2(0.65, 1.0),
}

var _rock: ShaderMaterial
var _water: ShaderMaterial
## The finest mesh of each cliff that still has its coarse collision.
var _coarse: Dictionary[CollisionShape3D, ImporterMesh] = {}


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
		var levels: Array[ImporterMesh] = []
		for lod: int in int(entry.lods):
			levels.append(meshes["%s_lod%d" % [entry.node, lod]])
		_add_piece(kit, entry, levels)


func _notification(what: int) -> void:
	if _rock != null and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_TRANSFORM_CHANGED]:
		_rock.set_shader_parameter("world_to_land", Projection(global_transform.affine_inverse()))


func follow(eye: Vector3) -> void:
	for collision: CollisionShape3D in _coarse:
		var mesh := _coarse[collision]
		var own: Vector3 = eye - collision.get_parent().position
		if mesh.get_mesh().get_aabb().grow(EXACT_RANGE).has_point(own):
			collision.shape = Kit.shape_of(mesh)
			_coarse.erase(collision)
			return  # one in a frame


func _add_piece(kit: Kit, entry: Dictionary, levels: Array[ImporterMesh]) -> void:
	var is_water: bool = entry.kind == "waterfall"
	var is_cliff: bool = entry.kind == "cliff"
	var is_solid := kit.is_full and not is_water
	var piece := StaticBody3D.new() if is_solid else Node3D.new()
	piece.name = entry.node
	piece.position = kit.point(entry.position)
	piece.set_meta("kind", entry.kind)
	var bounds := levels[0].get_mesh().get_aabb()
	var radius := bounds.size.length() / 2
	var ranges := LOD_RANGES.slice(1 if is_cliff and not kit.is_full else 0)
	for lod: int in levels.size():
		var instance := MeshInstance3D.new()
		instance.mesh = levels[lod].get_mesh()
		instance.material_override = _water if is_water else _rock
		# Godot measures to the middle of the bounds, which must be one for all levels.
		instance.custom_aabb = bounds
		instance.visibility_range_begin = ranges[lod] + radius if lod > 0 else 0.0
		instance.visibility_range_end = ranges[lod + 1] + radius if lod + 1 < levels.size() else 0.0
		instance.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF if is_water \
				else GeometryInstance3D.SHADOW_CASTING_SETTING_DOUBLE_SIDED
		piece.add_child(instance)
	if is_solid:
		var is_coarse := is_cliff and levels.size() > 1 and kit.area().size.x > WIDEST_EXACT_KIT
		var collision := CollisionShape3D.new()
		collision.shape = Kit.shape_of(levels[1 if is_coarse else 0])
		piece.add_child(collision)
		if is_coarse:
			_coarse[collision] = levels[0]
	add_child(piece)
