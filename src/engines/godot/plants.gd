@tool
extends "instances.gd"
## Trees with the collision of their trunks, and ground cover round the camera.

const COVER_RANGE := 42.0  # metres
## Metres between the places where grass, flowers and rocks may stand.
const COVER_SPACINGS: Array[float] = [0.5, 1.0, 2.0]

var _covers: Array[MultiMeshInstance3D] = []


func _init(kit: Kit = null, replacements: Dictionary = {}) -> void:
	if kit == null:
		return
	name = "Plants"
	_kit = kit
	_replacements = replacements
	var meshes := kit.meshes("plants.glb")
	for species: Dictionary in kit.manifest.species:
		var collide := _add_trunks.bind(species) if species.trunk_radius > 0 else Callable()
		_add_group(species, meshes, collide, false).set_meta("species", species.name)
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
	_approach(place)


func _add_trunks(places: Array[Transform3D], species: Dictionary) -> void:
	var body := _add_body("trunks")
	var shapes: Dictionary = {}  # by their scale in tenths
	for place: Transform3D in places:
		var tenths := maxi(roundi(10 * place.basis.y.y), 1)
		if not shapes.has(tenths):
			var shape := CylinderShape3D.new()
			shape.radius = species.trunk_radius * tenths / 10.0
			shape.height = species.height * tenths / 10.0
			shapes[tenths] = shape
		_add_shape(body, shapes[tenths], Transform3D(Basis.IDENTITY, place.origin))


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
