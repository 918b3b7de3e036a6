extends Node
## An autoload that takes the walker of a live world east and back, in a shipped game. Its arguments
## are the metres to go, and folders with height exports of windows along the way.

const SPEED := 30.0  # metres a second
const RAY_REACH := 3000.0  # metres above and below zero
const TOLERANCE := 0.05  # metres
const TRACK := 100.0  # Comarca's z

var _failures := 0
var _land: Node3D
var _walker: CharacterBody3D
var _counts := {"entered": 0, "exited": 0, "markers": 0, "shifts": 0, "falls": 0}
var _frames: Array[int] = []  # microseconds of each
var _first_seen := {}  # by a window's folder


func _ready() -> void:
	await get_tree().physics_frame
	_land = get_tree().current_scene.get_node("Landscape")
	_walker = get_tree().current_scene.get_node("Walker")
	for frame in 30:
		await get_tree().physics_frame
	_expect(_walker.is_on_floor(), "the walker stands on the ground after %d ms" % Time.get_ticks_msec())
	_land.chunk_entered.connect(func(_chunk): _counts.entered += 1)
	_land.chunk_exiting.connect(func(_chunk): _counts.exited += 1)
	_land.marker_entered.connect(func(marker): _counts.markers += int(marker.is_in_group("camp")))
	_land.origin_shifted.connect(func(_by): _counts.shifts += 1)
	_check_queries()
	_walker.set_physics_process(false)

	var arguments := Array(OS.get_cmdline_user_args())
	var length := float(arguments.pop_front())
	var stops := arguments.map(func(folder): return [_about(folder).origin[0] + 128.0, folder])
	var x := 0.0
	for heading in [1.0, -1.0]:
		for stop in stops:
			x = await _travel(x, stop[0])
			await _check_window(stop[1])
		x = await _travel(x, length if heading > 0 else 0.0)
		stops.reverse()
	_expect(_counts.falls == 0, "in %d frames, %d had no ground" % [_frames.size(), _counts.falls])
	_expect(_counts.entered > length / 256 and _counts.exited > length / 256 and _counts.markers > 0,
			"signals came: %s" % _counts)
	_expect((_counts.shifts > 0) == (length > 4200) and _land.to_world(Vector3.ZERO) == [0.0, 0.0, 0.0],
			"the origin is back where it was")
	_frames.sort()
	print("check: the main thread works for %.2f ms at the median, and %.2f ms in 99 frames of 100"
			% [_frames[_frames.size() / 2] / 1000.0, _frames[_frames.size() * 99 / 100] / 1000.0])
	print("check: finished")
	get_tree().quit(_failures)


func _expect(holds: bool, what: String) -> void:
	print("check: ", "" if holds else "FAILED: ", what)
	_failures += 0 if holds else 1


func _about(folder: String) -> Dictionary:
	return JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("world.json")))


## What a vertical ray hits first, apart from the walker. With `is_bare`, only the ground counts.
func _hit(place: Vector3, is_bare: bool) -> Dictionary:
	var ray := PhysicsRayQueryParameters3D.create(Vector3(place.x, RAY_REACH, place.z),
			Vector3(place.x, -RAY_REACH, place.z), 1, [_walker.get_rid()])
	var hit := _land.get_world_3d().direct_space_state.intersect_ray(ray)
	while is_bare and hit and hit.collider.name != "Terrain":
		ray.exclude = ray.exclude + [hit.rid]
		hit = _land.get_world_3d().direct_space_state.intersect_ray(ray)
	return hit


func _check_queries() -> void:
	var here := _walker.position
	_expect(absf(_land.height_at(here) - _hit(here, true).position.y) < TOLERANCE,
			"the height is that of the ground, in %s" % _land.biome_at(here))
	var village: Dictionary = _land.nearest_village(here)
	_expect(not _land.biome_at(here).is_empty() and village.position.distance_to(here) < 2000,
			"the nearest village is %s" % village.name)


func _travel(x: float, goal: float) -> float:
	while x != goal:
		x = move_toward(x, goal, SPEED / Engine.physics_ticks_per_second)
		_walker.position = _land.to_scene([x, _walker.position.y, TRACK])
		var before: int = _land.busy_microseconds
		await get_tree().physics_frame
		if _frames.is_empty():  # the first step is a teleport
			await get_tree().physics_frame
		_frames.append(_land.busy_microseconds - before)
		var hit := _hit(_walker.position, false)
		_counts.falls += 0 if hit else 1
		_walker.position.y = hit.position.y if hit else _walker.position.y
	return x


## Compares the ground with an export, and all that is built with what was there the first time.
func _check_window(folder: String) -> void:
	var about := _about(folder)
	var raw := FileAccess.get_file_as_bytes(folder.path_join("height.raw"))
	await get_tree().physics_frame
	var worst := 0.0
	for row in range(1, 64, 3):
		for col in range(1, 64, 3):
			var share := raw.decode_u16(2 * (row * int(about.columns) + col)) / 65535.0
			var hit := _hit(_land.to_scene([about.origin[0] + col * about.cell_size, 0,
					about.origin[1] + row * about.cell_size]), true)
			var height := lerpf(about.height_min, about.height_max, share)
			worst = maxf(worst, absf(hit.position.y - height) if hit else INF)
	_expect(worst < TOLERANCE, "at %d m, rays agree with the export to %.3f m" % [about.origin[0], worst])
	var chunk: Node3D = _hit(_walker.position, true).collider.get_parent()
	var built := [chunk.kit.manifest, chunk.kit.heights.get_data(),
			chunk.find_children("*", "GeometryInstance3D", true, false).size()]
	if _first_seen.has(folder):
		_expect(built == _first_seen[folder], "it has come back the same")
	_first_seen[folder] = built
