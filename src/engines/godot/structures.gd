@tool
extends Node3D
## Castles, villages, bridges and walls with their collision, the water, and rivers and roads as
## paths. Each node has its own name from the kit as the metadata "place_name".

const Kit := preload("kit.gd")

## Metres at which a structure changes to its far mesh.
const NEAR_RANGE := 520.0

var _finishes: Dictionary = {}


func _init(kit: Kit = null) -> void:
	if kit == null:
		return
	name = "Structures"
	var near := kit.meshes("structures.glb")
	var far := kit.meshes("structures_far.glb")
	for entry: Dictionary in kit.manifest.structures:
		if entry.kind != "ways":  # the terrain's shader draws those
			_add_structure(kit, entry, near[entry.node], far[entry.node])
	for mesh: ImporterMesh in kit.meshes("water.glb").values():
		var water := MeshInstance3D.new()
		water.name = "Water"
		water.mesh = mesh.get_mesh()
		water.material_override = kit.material("water")
		water.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		water.position = Vector3(kit.origin.x, 0, kit.origin.y)
		add_child(water)
	for spline: Dictionary in kit.manifest.splines:
		_add_path(kit, spline)


func _add_named(node: Node, entry: Dictionary) -> void:
	var place_name: String = entry.name
	node.name = place_name.validate_node_name()
	node.set_meta("place_name", place_name)
	node.set_meta("kind", entry.kind)
	add_child(node, true)


func _add_structure(kit: Kit, entry: Dictionary, fine: ImporterMesh, coarse: ImporterMesh) -> void:
	var near := _dressed(kit, fine)
	var far := _dressed(kit, coarse)
	var body := StaticBody3D.new()
	body.position = kit.point(entry.position)
	var collision := CollisionShape3D.new()
	collision.shape = far.create_trimesh_shape()
	body.add_child(collision)
	for mesh: Mesh in [near, far]:
		var instance := MeshInstance3D.new()
		instance.mesh = mesh
		instance.visibility_range_begin = 0.0 if mesh == near else NEAR_RANGE
		instance.visibility_range_end = NEAR_RANGE if mesh == near else 0.0
		body.add_child(instance)
	_add_named(body, entry)


func _dressed(kit: Kit, source: ImporterMesh) -> Mesh:
	for surface: int in source.get_surface_count():
		var finish := source.get_surface_material(surface).resource_name
		if not _finishes.has(finish):
			var material := kit.material("finish")
			material.set_shader_parameter("pattern", kit.texture("textures/finish_%s.png" % finish))
			material.set_shader_parameter("roughness", 0.2 if finish == "glass" else 0.95)
			_finishes[finish] = material
		source.set_surface_material(surface, _finishes[finish])
	return source.get_mesh()


func _add_path(kit: Kit, spline: Dictionary) -> void:
	var path := Path3D.new()
	path.curve = Curve3D.new()
	path.curve.bake_interval = 2.0
	var widths: Array = spline.widths
	for point: int in widths.size():
		var handle := Kit.vector(spline.tangents, point) / 3.0
		path.curve.add_point(kit.point(spline.points, point), -handle, handle)
	path.set_meta("widths", PackedFloat32Array(widths))
	_add_named(path, spline)
