extends SceneTree
## Holds the running scene to the export's other files. Its argument is the export's folder.

var world: Node3D
var failures := 0


func _initialize() -> void:
	var top: String = OS.get_cmdline_user_args()[0]
	var began := Time.get_ticks_msec()
	world = load(top.path_join("world.tscn")).instantiate()
	world.get_node("Landscape").load_range = 0
	root.add_child(world)
	await physics_frame
	print("check: the scene is built in %d ms" % (Time.get_ticks_msec() - began))
	if world.has_node("Landscape/Mine"):
		print("check: kept Mine")
	var folders: Array = Array(DirAccess.get_directories_at(top)).filter(
			func(folder): return folder.begins_with("tile_"))
	folders = [top] if folders.is_empty() else folders.map(top.path_join)
	var features: Dictionary = read_json(folders[0], "features.json")
	await check_start(folders)
	check_terrain3d_textures(top, read_json(folders[0], "world.json").layers.size())
	for folder: String in folders:
		check_rays(folder)
	check_trees(folders)
	check_names(features)
	for bridge: Dictionary in features.bridges:
		await check_walk("a bridge", bridge.points.map(vector), 5.0)
	for castle: Dictionary in features.castles:
		var middle := vector(castle.position)
		await check_walk("a gate", [middle + 42 * vector(castle.gate), middle], 0.0)
	await check_walls(features)
	quit(failures)


func expect(holds: bool, what: String) -> void:
	print("check: ", "" if holds else "FAILED: ", what)
	failures += 0 if holds else 1


func read_json(folder: String, file: String) -> Dictionary:
	return JSON.parse_string(FileAccess.get_file_as_string(folder.path_join(file)))


func vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func check_start(folders: Array) -> void:
	var walker: CharacterBody3D = world.get_node("Walker")
	for frame in 40:
		await physics_frame
	var nearest := INF
	var starts: Array[Vector3] = []
	for folder: String in folders:
		var features := read_json(folder, "features.json")
		for way: Dictionary in features.roads + features.lanes:
			for point: Array in way.points:
				nearest = minf(nearest, vector(point).distance_to(walker.position))
		var kit := read_json(folder, "kit/kit.json")
		if kit.get("has_level_start", true):
			starts.append(vector(kit.start))
	expect(walker.is_on_floor() and nearest < 2.5, "the walker stands %.1f m from a way" % nearest)
	expect(starts.size() == 1 and walker.position.distance_to(starts[0]) < 0.5,
			"the walker begins at the start of the whole level")


## Terrain3D takes resources of the type Texture2D, which agree in size and format and have mipmaps.
func check_terrain3d_textures(top: String, layers: int) -> void:
	var usable := 0
	for layer: int in layers:
		for kind: String in ["colour", "normal"]:
			var texture: Texture2D = load(top.path_join("textures/layer_%d_%s.dds" % [layer, kind]))
			var picture := texture.get_image()
			var is_alike := picture.get_format() == Image.FORMAT_DXT5 and picture.get_width() == 512
			usable += 1 if is_alike and picture.has_mipmaps() else 0
	expect(usable == 2 * layers, "%d textures load as Terrain3D needs them" % usable)


## Compares with height.raw at its samples, and with trees.csv between them.
func check_rays(folder: String) -> void:
	var about := read_json(folder, "world.json")
	var raw := FileAccess.get_file_as_bytes(folder.path_join("height.raw"))
	var points: Array[Vector3] = []
	var is_square := is_equal_approx(about.cell_size, about.cell_depth)
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for i in 2000:
		var col := random.randi_range(1, int(about.columns) - 2)
		var row := random.randi_range(1, int(about.rows) - 2)
		var share := raw.decode_u16(2 * (row * int(about.columns) + col)) / 65535.0
		points.append(Vector3(about.origin[0] + col * about.cell_size + 0.01,
				lerpf(about.height_min, about.height_max, share),
				about.origin[1] + row * about.cell_depth + 0.02))
	var trees := FileAccess.get_file_as_string(folder.path_join("trees.csv")).split("\n", false)
	for i in range(1, trees.size(), 61):
		points.append(vector(Array(trees[i].split_floats(","))))
	var others: Array[RID] = []
	for body: PhysicsBody3D in world.find_children("*", "PhysicsBody3D", true, false):
		if body.name != "Terrain":
			others.append(body.get_rid())
	var misses: Array[float] = []
	for point in points:
		var ray := PhysicsRayQueryParameters3D.create(
				point + 50 * Vector3.UP, point + 50 * Vector3.DOWN, 1, others)
		var hit := world.get_world_3d().direct_space_state.intersect_ray(ray)
		if hit or not is_in_hole(point):
			misses.append(absf(hit.position.y - point.y) if hit else INF)
	misses.sort()
	# The plug-ins' oblong cells are other samples than the kit's, so they differ at cliffs.
	var worst := misses[-1] if is_square else misses[int(0.98 * misses.size())]
	expect(worst < 0.5, "%d rays hit the ground within %.3f m" % [misses.size(), worst])


## A hole lies within a cave's own rock.
func is_in_hole(point: Vector3) -> bool:
	var ray := PhysicsRayQueryParameters3D.create(point + 50 * Vector3.UP, point + 50 * Vector3.DOWN)
	var hit := world.get_world_3d().direct_space_state.intersect_ray(ray)
	return hit and hit.collider.get_meta("kind", "") in ["cave", "lining", "cliff"]


func check_trees(folders: Array) -> void:
	var listed: Dictionary = {}
	for folder: String in folders:
		var text := FileAccess.get_file_as_string(folder.path_join("trees.csv"))
		for line: String in text.split("\n", false).slice(1):
			listed[line.get_slice(",", 3)] = listed.get(line.get_slice(",", 3), 0) + 1
	var drawn: Dictionary = {}
	for trees: MultiMeshInstance3D in world.find_children("Trees_*", "", true, false):
		var species: String = trees.get_parent().get_meta("species")
		drawn[species] = drawn.get(species, 0) + trees.multimesh.instance_count
	expect(drawn == listed, "trees %s, of %s" % [drawn, listed])


func check_names(features: Dictionary) -> void:
	var names := world.find_children("*", "StaticBody3D", true, false).map(
			func(body): return body.get_meta("place_name", ""))
	var places: Array = features.villages + features.castles
	expect(places.all(func(place): return place.name in names), "every place has its name")


## Walks straight from `run_up` metres before the first point to as far past the last.
func check_walk(what: String, points: Array, run_up: float) -> void:
	var walker: CharacterBody3D = world.get_node("Walker")
	var heading: Vector3 = ((points[-1] - points[0]) * Vector3(1, 0, 1)).normalized()
	var length: float = (points[-1] - points[0]).dot(heading)
	walker.global_transform = Transform3D(
			Basis.looking_at(heading), points[0] - run_up * heading + 1.5 * Vector3.UP)
	walker.velocity = Vector3.ZERO
	walker.steering = Vector2(0, -1)
	var along := 0.0
	var sunk := 0.0
	for frame in int(20 * (length + 2 * run_up)):
		await physics_frame
		along = (walker.position - points[0]).dot(heading)
		if along > 0 and along < length:
			sunk = maxf(sunk, lerpf(points[0].y, points[-1].y, along / length) - walker.position.y)
		if along > length + run_up / 2:
			break
	walker.steering = Vector2.ZERO
	expect(along > length - 1 and sunk < 0.3,
			"the walker passes %s of %.0f m, at most %.2f m under it" % [what, length, sunk])


func check_walls(features: Dictionary) -> void:
	var walker: CharacterBody3D = world.get_node("Walker")
	var house: Dictionary = features.villages[0].buildings[5]
	var facing := vector(house.facing)
	var door := (vector(house.footprint[0]) + vector(house.footprint[1])) / 2
	walker.global_transform = Transform3D(Basis.looking_at(-facing), door + 2.5 * facing + Vector3.UP)
	walker.steering = Vector2(0, -1)
	for frame in 120:
		await physics_frame
	expect((walker.position - door).dot(facing) > -0.3, "a house stops the walker")
