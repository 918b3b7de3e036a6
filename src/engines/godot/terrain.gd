@tool
extends StaticBody3D
## The ground, in chunks with levels of detail, and its collision. All chunks share one flat grid,
## which the shader lifts.

const Kit := preload("kit.gd")

const CHUNK_CELLS := 64
## Cells to the side of a triangle, at each level of detail.
const LOD_STEPS: Array[int] = [1, 2, 4, 8, 16]
## The error of a level, as a share of its step. Godot changes level where that is a pixel.
const ERROR_PER_STEP := 0.11
## Written out, because the cosine of PI / 2 is not quite zero in 32 bits.
const QUARTER_TURN := Basis(Vector3.FORWARD, Vector3.UP, Vector3.RIGHT)
## How far the two collision shapes differ: more than a position is rounded by, and too little to see.
const LEAST_OVERLAP := 0.002  # metres
const OVERLAP_IN_CELLS := 0.0005
## Of the second shape, in overlaps. It is along no edge or diagonal of a cell.
const ASIDE := Vector3(1.5, 0, 2.5)

## The least altitude of the ground.
var lowest := INF

var _material: ShaderMaterial


func _init(kit: Kit = null) -> void:
	if kit == null:
		return
	name = "Terrain"
	if kit.is_full:
		_add_collision(kit)
	var grid: Mesh = kit.art.once(["grid", kit.spacing], _grid_mesh.bind(kit.spacing))
	_material = kit.ground_material("terrain")
	if kit.has("holes.png"):
		_material.set_shader_parameter("holes", kit.texture("holes.png"))
	set_notify_transform(true)
	for row: int in range(0, kit.samples.y - 1, CHUNK_CELLS):
		for col: int in range(0, kit.samples.x - 1, CHUNK_CELLS):
			_add_chunk(kit, grid, Vector2i(col, row))


## The shader finds each chunk's samples from its place, wherever the whole has been moved to.
func _notification(what: int) -> void:
	if _material != null and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_TRANSFORM_CHANGED]:
		_material.set_shader_parameter("world_to_land", Projection(global_transform.affine_inverse()))


func _add_chunk(kit: Kit, grid: Mesh, corner: Vector2i) -> void:
	var cells := Rect2i(corner, Vector2i.ONE * (CHUNK_CELLS + 1))
	cells = cells.intersection(Rect2i(Vector2i.ZERO, kit.samples))
	var heights := kit.heights.get_region(cells).get_data().to_float32_array()
	heights.sort()
	lowest = minf(lowest, heights[0])
	var side := CHUNK_CELLS * kit.spacing
	var place := kit.origin + Vector2(corner) * kit.spacing
	var chunk := MeshInstance3D.new()
	chunk.name = "Chunk_%d_%d" % [corner.x, corner.y]
	chunk.mesh = grid
	chunk.material_override = _material
	chunk.position = Vector3(place.x, 0, place.y)
	chunk.custom_aabb = AABB(Vector3(0, heights[0], 0),
			Vector3(side, heights[-1] - heights[0] + 1, side))
	add_child(chunk)


## Godot splits a cell along the other diagonal, so its map is given a quarter turn and turned back.
func _add_collision(kit: Kit) -> void:
	var turned: Image = kit.heights.duplicate()
	var is_hole := kit.image("holes.png").get_data()
	var sample := is_hole.find(255)
	while sample >= 0:  # the triangles that touch a height of NAN are left out
		@warning_ignore("integer_division")
		turned.set_pixel(sample % kit.samples.x, sample / kit.samples.x, Color(NAN, 0, 0))
		sample = is_hole.find(255, sample + 1)
	turned.rotate_90(CLOCKWISE)
	var shape := HeightMapShape3D.new()
	shape.update_map_data_from_image(turned, 0.0, 1.0 / kit.spacing)
	var middle := Vector3(kit.area().get_center().x, 0, kit.area().get_center().y)
	# Godot Physics tests a vertical ray against one cell only, and on the line between two it may
	# round to the wrong one. So the shape is there twice, once a little wider and once a little
	# aside: their lines differ, and the wider one also covers the edges of the land.
	var overlap := maxf(LEAST_OVERLAP, OVERLAP_IN_CELLS * kit.spacing)
	var wider := kit.spacing + 2 * overlap / (mini(kit.samples.x, kit.samples.y) - 1)
	_add_shape("Collision", shape, Vector3(wider, kit.spacing, wider), middle)
	_add_shape("Overlap", shape, Vector3.ONE * kit.spacing, middle + overlap * ASIDE)


func _add_shape(node_name: String, shape: Shape3D, cell: Vector3, middle: Vector3) -> void:
	var collision := CollisionShape3D.new()
	collision.name = node_name
	collision.shape = shape
	collision.transform = Transform3D(QUARTER_TURN.scaled(cell), middle)
	add_child(collision)


## A ring of vertices outside the grid hangs down as a skirt, and hides the cracks between levels.
static func _grid_mesh(spacing: float) -> ArrayMesh:
	var vertices := PackedVector3Array()
	for row: int in range(-1, CHUNK_CELLS + 2):
		for col: int in range(-1, CHUNK_CELLS + 2):
			var cell := Vector2i(col, row).clampi(0, CHUNK_CELLS)
			var drop := 0.0 if cell == Vector2i(col, row) else -1.0
			vertices.append(Vector3(cell.x, drop, cell.y) * spacing)
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = vertices
	arrays[Mesh.ARRAY_INDEX] = _grid_indices(1)
	var lods: Dictionary = {}
	for step: int in LOD_STEPS.slice(1):
		lods[ERROR_PER_STEP * step * spacing] = _grid_indices(step)
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], lods)
	return mesh


static func _grid_indices(step: int) -> PackedInt32Array:
	const ACROSS := CHUNK_CELLS + 3
	var lines: Array = [0] + range(1, CHUNK_CELLS + 2, step) + [CHUNK_CELLS + 2]
	var indices := PackedInt32Array()
	for row: int in lines.size() - 1:
		for col: int in lines.size() - 1:
			var north: int = lines[row] * ACROSS
			var south: int = lines[row + 1] * ACROSS
			var west: int = lines[col]
			var east: int = lines[col + 1]
			indices.append_array([north + west, north + east, south + east])
			indices.append_array([north + west, south + east, south + west])
	return indices
