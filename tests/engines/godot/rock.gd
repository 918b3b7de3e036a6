extends SceneTree
## Walks through the caves and tunnels of an export and under its arches, and shoots rays at the
## seams between rock and ground. With a file's name, it saves pictures instead.

var world: Node3D
var walker: CharacterBody3D
var failures := 0


func _initialize() -> void:
	world = load("res://world.tscn").instantiate()
	root.add_child(world)
	walker = world.get_node("Walker")
	await physics_frame
	var features: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://features.json"))
	if not OS.get_cmdline_user_args().is_empty():
		await save_pictures(features.caves[0].points.map(vector), OS.get_cmdline_user_args()[0])
		quit()
		return
	expect(not features.caves.is_empty() and not features.arches.is_empty(), "there is rock to test")
	for passage: Dictionary in features.caves + features.tunnels:
		var way: Array = passage.points.map(vector)
		var back := way.duplicate()
		back.reverse()
		var outside: Vector3 = way[0] + 2 * ((way[0] - way[1]) * Vector3(1, 0, 1)).normalized()
		await check_walk("in and out of %s" % passage.name, [on_ground(outside)] + way + back)
		check_seams(way)
	check_nothing_is_open_from_above(features.caves + features.tunnels)
	await check_under(features.arches[-1])
	quit(failures)


func expect(holds: bool, what: String) -> void:
	print("check: ", "" if holds else "FAILED: ", what)
	failures += 0 if holds else 1


func vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


## Back faces do not count, so a ray that slips between two surfaces hits nothing.
func ray(from: Vector3, to: Vector3) -> Dictionary:
	var query := PhysicsRayQueryParameters3D.create(from, to, 1, [walker.get_rid()])
	query.hit_back_faces = false
	return world.get_world_3d().direct_space_state.intersect_ray(query)


func on_ground(point: Vector3) -> Vector3:
	return ray(point + 3 * Vector3.UP, point + 100 * Vector3.DOWN).position


func check_walk(what: String, way: Array) -> void:
	const FRAMES_FOR_A_POINT := 300
	walker.global_position = way[0] + 0.5 * Vector3.UP
	walker.velocity = Vector3.ZERO
	walker.steering = Vector2(0, -1)
	var reached := 0
	for point: Vector3 in way:
		for frame in FRAMES_FOR_A_POINT:
			var ahead := (point - walker.position) * Vector3(1, 0, 1)
			if ahead.length() < 0.6:
				break
			walker.global_basis = Basis.looking_at(ahead)
			await physics_frame
		if walker.position.distance_to(point) > 1.5:
			break
		reached += 1
	walker.steering = Vector2.ZERO
	expect(reached == way.size(), "the walker goes %s, %d points of %d" % [what, reached, way.size()])


## No ray from inside may end under the ground without a hit.
func check_seams(way: Array) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var slipped := 0
	var count := 0
	var kit: RefCounted = load("res://comarca/kit.gd").new("res://kit", null)
	for point: Vector3 in way.slice(0, 10) + way.slice(-6):
		for i in 600:
			var from := point + Vector3.UP * random.randf_range(0.6, 2.2)
			var to := from + 30 * Vector3(random.randfn(), random.randfn(), random.randfn()).normalized()
			var cell := Vector2i(((Vector2(to.x, to.z) - kit.origin) / kit.spacing).round())
			var is_deep: bool = to.y < kit.heights.get_pixelv(cell).r - 3 * kit.spacing
			var is_in_passage := not ray(to, to + 20 * Vector3.DOWN).is_empty()
			count += 1
			slipped += int(is_deep and not is_in_passage and ray(from, to).is_empty())
	expect(slipped == 0, "%d of %d rays slip out between rock and ground" % [slipped, count])


func check_nothing_is_open_from_above(passages: Array) -> void:
	var missed := 0
	var count := 0
	for passage: Dictionary in passages:
		for mouth: Vector3 in [vector(passage.points[3]), vector(passage.points[-4])]:
			for i in 6400:
				@warning_ignore("integer_division")
				var point := mouth + Vector3(i % 80 - 40, 0, i / 80 - 40) * 0.53
				count += 1
				missed += int(ray(point + 400 * Vector3.UP, point + 200 * Vector3.DOWN).is_empty())
	expect(missed == 0, "%d of %d rays from above find no ground round the mouths" % [missed, count])


func check_under(arch: Dictionary) -> void:
	var ends := [vector(arch.points[0]), vector(arch.points[-1])]
	var middle: Vector3 = (ends[0] + ends[1]) / 2
	middle.y = arch.crown - 5
	var across: Vector3 = (ends[1] - ends[0]).cross(Vector3.UP).normalized() * (arch.width + 4)
	await check_walk("under an arch", [middle - across, middle, middle + across].map(on_ground))
	var roof := ray(middle, middle + 50 * Vector3.UP)
	expect(not roof.is_empty() and roof.collider.get_meta("kind") == "arch", "the arch is overhead")


func save_pictures(way: Array, file: String) -> void:
	var camera := Camera3D.new()
	world.add_child(camera)
	camera.make_current()
	var outside: Vector3 = way[0] + 4 * (way[0] - way[1]) + 3 * Vector3.UP
	for view: Array in [["mouth", outside, way[4]], ["inside", way[8], way[2]]]:
		camera.look_at_from_position(view[1] + 1.7 * Vector3.UP, view[2] + 1.7 * Vector3.UP)
		for frame in 3:
			await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png(file.replace(".png", "_%s.png" % view[0]))
