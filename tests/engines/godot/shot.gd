extends SceneTree
## Saves what `comarca render --at 2610,2267,380` looks at, and what the walker first sees.


func _initialize() -> void:
	var file: String = OS.get_cmdline_user_args()[0]
	var world: Node3D = load("res://world.tscn").instantiate()
	root.add_child(world)
	await physics_frame
	await save(file.replace(".png", "_walker.png"))
	var ray := PhysicsRayQueryParameters3D.create(Vector3(2610, 900, 2267), Vector3(2610, 0, 2267))
	var target: Vector3 = world.get_world_3d().direct_space_state.intersect_ray(ray).position
	var camera := Camera3D.new()
	camera.fov = rad_to_deg(0.62)
	camera.near = 2
	camera.far = 20000
	world.add_child(camera)
	var back := Vector3(sin(0.36) * cos(0.5), sin(0.5), cos(0.36) * cos(0.5))
	camera.look_at_from_position(target + 380 * back, target)
	camera.make_current()
	await save(file)
	quit()


func save(file: String) -> void:
	for frame in 3:
		await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(file)
