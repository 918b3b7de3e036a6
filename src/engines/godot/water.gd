@tool
extends MeshInstance3D
## The sea, lakes and rivers of a kit.

const Kit := preload("kit.gd")

## Metres from the land to the far edge of the sea round it.
const SEA_REACH := 60000.0


func _init(kit: Kit = null) -> void:
	name = "Water"
	cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	if kit == null:
		return
	for source: ImporterMesh in kit.meshes("water.glb").values():
		mesh = source.get_mesh()
		var material := kit.material("water")
		material.set_shader_parameter("sea_level", kit.manifest.sea_level)
		material_override = material
		position = Vector3(kit.origin.x, 0, kit.origin.y)


## Lets the sea deepen toward the edges of `level`, which is in the kit's space.
func deepen_toward(level: Rect2) -> void:
	if mesh != null:
		(material_override as ShaderMaterial).set_shader_parameter("level_bounds",
				Vector4(level.position.x, level.position.y, level.end.x, level.end.y))


## Becomes the open sea round land of this size, whose north-west corner is at the node's origin.
func surround(size: Vector2, kit: Kit) -> void:
	name = "Sea"
	var level: float = kit.manifest.sea_level
	var vertices := PackedVector3Array()
	var indices := PackedInt32Array()
	for corner: Vector2 in [Vector2(0, 0), Vector2(1, 0), Vector2(1, 1), Vector2(0, 1)]:
		var inner := vertices.size()
		var next := (inner + 2) % 8
		indices.append_array([inner, inner + 1, next + 1, inner, next + 1, next])
		for place: Vector2 in [corner * size, corner * size + (2 * corner - Vector2.ONE) * SEA_REACH]:
			vertices.append(Vector3(place.x, level, place.y))
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = vertices
	arrays[Mesh.ARRAY_INDEX] = indices
	var frame := ArrayMesh.new()
	frame.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	mesh = frame
	var material := kit.art.material("water")
	material.set_shader_parameter("sea_level", level)
	material.set_shader_parameter("is_open_sea", true)
	material_override = material
