extends Node
## An autoload that checks the level in a shipped game, whose export lies in res://land. If it is
## given a file name, it saves what the walker sees there.

const TOP := "res://land"
const FLOATS_PER_TREE := 12
const RAY_REACH := 3000.0  # metres above and below zero
const TOLERANCE := 0.05  # metres

var _failures := 0
var _space: PhysicsDirectSpaceState3D
var _ray := PhysicsRayQueryParameters3D.new()


func _ready() -> void:
	for frame: int in 20:
		await get_tree().physics_frame
	var world: Node3D = get_tree().current_scene
	var landscape: Node3D = world.get_node("Landscape")
	var walker: CharacterBody3D = world.get_node("Walker")
	_space = world.get_world_3d().direct_space_state
	var others: Array[RID] = []
	for body: PhysicsBody3D in world.find_children("*", "PhysicsBody3D", true, false):
		if body.name != "Terrain":
			others.append(body.get_rid())
	_ray.exclude = others

	_expect(walker.is_on_floor(), "the walker stands on the ground")
	var arguments := OS.get_cmdline_user_args()
	if arguments.is_empty():
		_check_rays(landscape.area)
		_check_trees(landscape)
		_check_places(landscape)
	else:
		await RenderingServer.frame_post_draw
		get_viewport().get_texture().get_image().save_png(arguments[0])
	print("check: finished")
	get_tree().quit(_failures)


func _expect(holds: bool, what: String) -> void:
	print("check: ", "" if holds else "FAILED: ", what)
	_failures += 0 if holds else 1


## The altitude of the ground, or infinity if a vertical ray misses it.
func _ground_at(x: float, z: float) -> float:
	_ray.from = Vector3(x, RAY_REACH, z)
	_ray.to = Vector3(x, -RAY_REACH, z)
	var hit := _space.intersect_ray(_ray)
	return hit.position.y if hit else INF


func _folders() -> Array[String]:
	var folders: Array[String] = []
	for below: String in DirAccess.get_directories_at(TOP):
		if below.begins_with("tile_"):
			folders.append(TOP.path_join(below))
	if folders.is_empty():
		folders.append(TOP)
	return folders


## Whole metres include the edges of the land, the seams of tiles and many corners of cells.
func _check_rays(area: Rect2) -> void:
	var rays := 0
	var misses := 0
	for z: int in range(ceili(area.position.y), floori(area.end.y) + 1):
		for x: int in range(ceili(area.position.x), floori(area.end.x) + 1):
			rays += 1
			misses += 1 if is_inf(_ground_at(x, z)) else 0
	var engine: String = ProjectSettings.get_setting("physics/3d/physics_engine")
	_expect(rays > 0 and misses == 0, "%d of %d rays miss, with %s" % [misses, rays, engine])


func _check_trees(landscape: Node3D) -> void:
	var listed := 0
	for folder: String in _folders():
		listed += FileAccess.get_file_as_string(folder.path_join("trees.csv")).count("\n") - 1
	var drawn := 0
	var worst := 0.0
	for trees: MultiMeshInstance3D in landscape.find_children("Trees_*", "", true, false):
		var buffer := trees.multimesh.buffer
		for first: int in range(0, buffer.size(), FLOATS_PER_TREE):
			var foot := trees.to_global(Vector3(buffer[first + 3], buffer[first + 7], buffer[first + 11]))
			worst = maxf(worst, absf(foot.y - _ground_at(foot.x, foot.z)))
			drawn += 1
	_expect(drawn > 0 and drawn == listed and worst < TOLERANCE,
			"%d of %d trees stand within %.3f m of the ground" % [drawn, listed, worst])


func _check_places(landscape: Node3D) -> void:
	var built: Dictionary = {}
	for body: StaticBody3D in landscape.find_children("*", "StaticBody3D", true, false):
		built[body.get_meta("place_name", "")] = body.global_position
	var villages := 0
	var worst := 0.0
	for folder: String in _folders():
		var text := FileAccess.get_file_as_string(folder.path_join("features.json"))
		for village: Dictionary in JSON.parse_string(text).villages:
			var place: Vector3 = landscape.to_scene(village.position)
			worst = maxf(worst, place.distance_to(built.get(village.name, Vector3.INF)))
			villages += 1
	_expect(villages > 0 and worst < TOLERANCE,
			"%d villages stand within %.3f m of their places" % [villages, worst])
