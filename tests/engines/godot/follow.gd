extends SceneTree
## Saves a live world's recipe with one more edit as the scene runs.

const RISE := 12.0  # metres


func _initialize() -> void:
	var world: Node3D = load("res://world.tscn").instantiate()
	var land: Node3D = world.get_node("Landscape")
	var is_early_empty: bool = is_nan(land.height_at(Vector3.ONE)) and not land.is_loaded()
	root.add_child(world)
	await physics_frame
	land.view_range = 2000
	var place: Vector3 = land.start.origin + Vector3(60, 0, 0)
	land.load_around(land.start.origin)
	var before := land.get_children().filter(func(child): return child.visible)
	var height: float = land.height_at(place)

	var edit := {"kind": "raise", "points": [[place.x, place.z]], "width": 60, "height": RISE}
	var text := FileAccess.get_file_as_string("res://recipe/recipe.json").replace(
			'"edits": []', '"edits": [%s]' % JSON.stringify(edit))
	FileAccess.open("res://recipe/recipe.json", FileAccess.WRITE).store_string(text)
	var began := Time.get_ticks_msec()
	var ray := PhysicsRayQueryParameters3D.create(place + 2000 * Vector3.UP, place + 2000 * Vector3.DOWN)
	await land.chunk_exiting
	print("check: the first chunk follows the recipe after %d ms" % (Time.get_ticks_msec() - began))
	await physics_frame
	land.load_around(land.start.origin)
	for frame in 60:
		await physics_frame
	var rise: float = world.get_world_3d().direct_space_state.intersect_ray(ray).position.y - height
	var kept := before.filter(is_instance_valid).size()
	var holds := absf(rise - RISE) < 1.0 and kept > before.size() / 3 and kept < before.size()
	holds = holds and is_early_empty and is_finite(land.height_at(Vector3(4096, 0, 4096))) \
			and land.biome_at(Vector3(-1, 0, 0)).is_empty()
	print("check: %sthe ground rose by %.1f m, and %d of %d chunks were kept"
			% ["" if holds else "FAILED: ", rise, kept, before.size()])
	quit(0 if holds else 1)
