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
	for species: Dictionary in kit.manifest.species:
		var collide := _add_trunks.bind(species) if species.trunk_radius > 0 else Callable()
		_add_group(species, collide, false).set_meta("species", species.name)
	for kind: int in kit.manifest.cover.size():
		_add_cover(kind, kit.manifest.cover[kind])


func follow(eye: Vector3) -> void:
	super(eye)
	var corner := Vector2(eye.x, eye.z).snappedf(COVER_SPACINGS[-1])
	for cover: MultiMeshInstance3D in _covers:
		cover.visible = _kit.area().grow(COVER_RANGE).has_point(corner)
		if cover.visible:
			cover.position = Vector3(corner.x, _kit.height_at(corner), corner.y)
			var material: ShaderMaterial = cover.material_override
			material.set_shader_parameter("centre", cover.position)
			material.set_shader_parameter("world_to_land", Projection(global_transform.affine_inverse()))


func _add_trunks(places: Array[Transform3D], species: Dictionary) -> void:
	var body := StaticBody3D.new()
	body.set_meta("kind", "trunks")
	var shapes: Dictionary = {}  # by their scale in tenths
	for place: Transform3D in places:
		var tenths := maxi(roundi(10 * place.basis.y.y), 1)
		if not shapes.has(tenths):
			var shape := CylinderShape3D.new()
			shape.radius = species.trunk_radius * tenths / 10.0
			shape.height = species.height * tenths / 10.0
			shapes[tenths] = shape
		_add_shape(body, shapes[tenths], Transform3D(Basis.IDENTITY, place.origin))
	add_child(body)


static func _round_patch(mesh: ImporterMesh, spacing: float) -> MultiMesh:
	var steps := int(COVER_RANGE / spacing)
	var buffer := PackedFloat32Array()
	for row: int in range(-steps, steps):
		for col: int in range(-steps, steps):
			if Vector2(col, row).length() < steps:
				buffer.append_array([1, 0, 0, col * spacing, 0, 1, 0, 0, 0, 0, 1, row * spacing])
	return _multimesh(mesh.get_mesh(), buffer)


## A patch of instances that follows the camera. The shader stands each on the ground, or hides it,
## by the density there.
func _add_cover(kind: int, entry: Dictionary) -> void:
	var spacing := COVER_SPACINGS[kind]
	var material := _kit.material("cover")
	material.set_shader_parameter("atlas", _kit.art.texture(entry.texture))
	material.set_shader_parameter("densities", _kit.texture("cover.png"))
	material.set_shader_parameter("kind", kind)
	material.set_shader_parameter("cell_size", spacing)
	material.set_shader_parameter("reach", COVER_RANGE)
	var cover := MultiMeshInstance3D.new()
	cover.multimesh = _kit.art.once(["cover", kind],
			_round_patch.bind(_kit.art.source(entry.node), spacing))
	cover.visible = false
	cover.name = "Cover_%d" % kind
	cover.material_override = material
	cover.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	cover.custom_aabb = AABB(-Vector3.ONE * COVER_RANGE, Vector3.ONE * 2 * COVER_RANGE)
	cover.visibility_range_end = COVER_RANGE
	add_child(cover)
	_covers.append(cover)
