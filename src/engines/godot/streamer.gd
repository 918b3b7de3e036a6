@tool
extends Node3D
## Keeps the land round the camera in the scene, as chunks that other threads make. A script that
## extends it says which chunks it wants, and gives their kits. What it builds is not saved with the
## scene, and your own children stay as they are.
##
## A chunk's key is its column, row, level and version. Level 0 has all the detail and collides.

## Land with all its detail has entered the scene, or is about to leave it.
signal chunk_entered(chunk: Node3D)
signal chunk_exiting(chunk: Node3D)
signal marker_entered(marker: Marker3D)
signal marker_exiting(marker: Marker3D)

const Chunk := preload("chunk.gd")
const Kit := preload("kit.gd")
const Water := preload("water.gd")

## Chunks that are made at once. The last place is kept for level 0.
const MOST_THREADS := 3
## Metres that the camera moves before the chunks are chosen again.
const PLANNING_STEP := 16.0
## Metres above the ground under which a camera may belong to something that could fall through it.
const FALLING_HEIGHT := 150.0
## A chunk that is this many levels too coarse or too fine is removed without waiting for those that
## replace it. Otherwise a fast camera would leave a trail of them in memory.
const MOST_LEVELS_BEHIND := 3
const SECONDS_BETWEEN_CHECKS := 1.0

## Your own scenes, by the name of a species, a scatter rule, a kind of building or a model's file.
## Each is scaled to the height of what it replaces, and brings its own collision.
@export var replacements: Dictionary[String, PackedScene] = {}
## The game stands still while the ground under the camera has no collision, as after a teleport.
## Turn it off if your player waits for [method has_ground_at] instead.
@export var waits_for_ground := true

## Where a walk begins, on a road if there is one.
var start := Transform3D.IDENTITY
## The x and z that the land covers, in this node's space. It is empty for an endless world.
var area := Rect2()
## What this node has taken of the main thread since the game began.
var busy_microseconds := 0

var _scene_origin: Array = [0.0, 0.0]  # Comarca's x and z of this node, in 64 bits
var _wanted: Array[Vector4i] = []  # the most urgent first
var _threads: Dictionary[Vector4i, Thread] = {}
var _made: Dictionary[Vector4i, Chunk] = {}  # not yet whole in the scene
var _chunks: Dictionary[Vector4i, Chunk] = {}
var _failed: Dictionary[Vector4i, bool] = {}
var _retired: Array[Chunk] = []  # to be freed, one in a frame
var _planned_at := Vector2.INF
var _needs_sorting := false
var _sea: Water
var _waited := 0.0
var _has_checked_editor_camera := false


func _init() -> void:
	process_physics_priority = -100  # before anything walks


func _process(delta: float) -> void:
	var began := Time.get_ticks_usec()
	_waited += delta
	if _waited > SECONDS_BETWEEN_CHECKS and OS.has_feature("editor"):
		_waited = 0.0
		_check_files()
	_keep_near_origin()
	_advance(_eye())
	if Engine.is_editor_hint() and not _has_checked_editor_camera:
		_lift_editor_camera()
	busy_microseconds += Time.get_ticks_usec() - began


func _physics_process(_delta: float) -> void:
	var began := Time.get_ticks_usec()
	var eye := _eye()
	if waits_for_ground and not Engine.is_editor_hint():
		_wait_for_ground(eye)
	for chunk: Chunk in _chunks.values():
		if chunk.kit.is_full:
			chunk.follow(eye - chunk.position)
	busy_microseconds += Time.get_ticks_usec() - began


func _exit_tree() -> void:
	_stop_threads()


## An [x, y, z] in Comarca's coordinates, such as one from features.json, in this node's space.
func to_scene(position_in_world: Array) -> Vector3:
	return Vector3(position_in_world[0] - _scene_origin[0], position_in_world[1],
			position_in_world[2] - _scene_origin[1])


## The reverse of [method to_scene]. It is an Array, since a Vector3 has only 32 bits.
func to_world(place: Vector3) -> Array:
	return [place.x + _scene_origin[0], place.y, place.z + _scene_origin[1]]


## Whether the ground at a place in this node's space has its collision.
func has_ground_at(place: Vector3) -> bool:
	var chunk := _finest_at(place)
	return chunk != null and chunk.kit.is_full


## Whether all the land for the camera's place is in the scene.
func is_loaded() -> bool:
	return _is_idle() and not _chunks.is_empty()


## Returns when all the land for a camera at `place` is in the scene.
func load_around(place: Vector3) -> void:
	_advance(place)
	while not _is_idle():
		_pause()
		_advance(place)


## The keys of the chunks for a camera at this x and z, with the most urgent first.
func _plan(_eye_place: Vector2) -> Array[Vector4i]:
	return []


## What a chunk covers, in any unit that all levels share.
func _extent_of(_key: Vector4i) -> Rect2i:
	return Rect2i()


## Returns a chunk's kit, or null after a failure. It runs on another thread.
func _read_kit(_key: Vector4i) -> Kit:
	return null


## Hurries the end of [method _read_kit].
func _cancel() -> void:
	pass


## Looks for a new export or recipe.
func _check_files() -> void:
	pass


func _keep_near_origin() -> void:
	pass


func _plan_again() -> void:
	_planned_at = Vector2.INF


## Moves what is built to its place, after a change of `_scene_origin` or `area`.
func _place_all() -> void:
	for chunk: Chunk in _chunks.values() + _made.values() + _retired:
		_place(chunk)
	if _sea != null:
		_sea.free()
	_needs_sorting = true
	_plan_again()


func _place(chunk: Chunk) -> void:
	chunk.position = to_scene([chunk.kit.offset[0], 0.0, chunk.kit.offset[1]])


func _camera() -> Camera3D:
	if Engine.is_editor_hint():
		return Engine.get_singleton("EditorInterface").get_editor_viewport_3d().get_camera_3d()
	return get_viewport().get_camera_3d()


## The editor's camera starts at the origin, which is under the ground.
func _lift_editor_camera() -> void:
	const HEIGHT := 120.0  # metres
	const DIP := 0.35  # fall over run
	var eye := _eye()
	var inside := eye if not area.has_area() else eye.clamp(
			Vector3(area.position.x + 1, -INF, area.position.y + 1),
			Vector3(area.end.x - 1, INF, area.end.y - 1))
	var chunk := _finest_at(inside)
	if chunk == null:
		return
	_has_checked_editor_camera = true
	var own := inside - chunk.position
	var ground := chunk.kit.height_at(Vector2(own.x, own.z))
	if eye.y < ground:
		_camera().look_at_from_position(to_global(Vector3(inside.x, ground + HEIGHT, inside.z)),
				to_global(Vector3(inside.x + 1, ground + HEIGHT - DIP, inside.z + 1)))


func _eye() -> Vector3:
	return to_local(_camera().global_position) if _camera() != null else start.origin


func _finest_at(place: Vector3) -> Chunk:
	var finest: Chunk = null
	for chunk: Chunk in _chunks.values():
		var own := place - chunk.position
		if chunk.kit.area().has_point(Vector2(own.x, own.z)):
			if chunk.kit.is_full:
				return chunk
			finest = chunk if finest == null or chunk.kit.spacing < finest.kit.spacing else finest
	return finest


func _is_idle() -> bool:
	return _planned_at.is_finite() and not _needs_sorting and _wanted.all(_is_done)


func _is_done(key: Vector4i) -> bool:
	return _chunks.has(key) or _failed.has(key)


## Lets the other threads work. They may be waiting for the renderer.
static func _pause() -> void:
	RenderingServer.force_sync()
	OS.delay_msec(1)


func _wait_for_ground(eye: Vector3) -> void:
	if area.has_area() and not area.has_point(Vector2(eye.x, eye.z)):
		return
	var coarse := _finest_at(eye)
	if coarse != null:
		var own := eye - coarse.position
		if coarse.kit.is_full or own.y > coarse.kit.height_at(Vector2(own.x, own.z)) + FALLING_HEIGHT:
			return
	_advance(eye)
	while not has_ground_at(eye) and not _is_idle():
		_pause()
		_advance(eye)


## Does one small step of the main thread's work.
func _advance(eye: Vector3) -> void:
	var place := Vector2(eye.x, eye.z)
	if not place.distance_to(_planned_at) < PLANNING_STEP:
		_planned_at = place
		_wanted = _plan(place)
		_needs_sorting = true
	for key: Vector4i in _threads.keys():
		if not _threads[key].is_alive():
			_collect(key)
	_start_threads()
	if _needs_sorting:
		_sort_out()
	elif not _retired.is_empty():
		_retired.pop_back().free()
	elif not _made.is_empty():
		_attach_a_part()


func _start_threads() -> void:
	for key: Vector4i in _wanted:
		if _threads.size() + _made.size() >= MOST_THREADS - mini(key.z, 1):
			return
		if not (_is_done(key) or _threads.has(key) or _made.has(key)):
			_threads[key] = Thread.new()
			_threads[key].start(_make.bind(key), Thread.PRIORITY_LOW)


## Drops all the chunks that are on their way.
func _stop_threads() -> void:
	for key: Vector4i in _threads.keys():
		while _threads[key].is_alive():
			_cancel()
			_pause()
		_collect(key)
	for chunk: Chunk in _made.values() + _retired:
		if chunk.get_parent() == null:
			chunk.free()
		else:
			chunk.queue_free()
	_made.clear()
	_retired.clear()
	_failed.clear()


## Returns the chunk, or null. Without a display, Godot's stand-in for a renderer is not safe for
## threads, so this returns only the kit.
func _make(key: Vector4i) -> Object:
	var kit := _read_kit(key)
	if kit == null or DisplayServer.get_name() == "headless":
		return kit
	return Chunk.new(kit, replacements)


func _collect(key: Vector4i) -> void:
	var result: Object = _threads[key].wait_to_finish()
	_threads.erase(key)
	if result == null:
		_failed[key] = true
		return
	var chunk: Chunk = Chunk.new(result as Kit, replacements) if result is Kit else result
	_place(chunk)
	_made[key] = chunk


func _attach_a_part() -> void:
	var key: Vector4i = _made.keys()[0]
	var chunk := _made[key]
	if not _wanted.has(key):
		_made.erase(key)
		_retired.append(chunk)
		return
	if not chunk.is_inside_tree():
		chunk.visible = false
		if area.has_area():
			var corner := area.position - Vector2(chunk.position.x, chunk.position.z)
			chunk.water.deepen_toward(Rect2(corner, area.size))
		add_child(chunk, true)
	chunk.attach_next_part()
	if chunk.is_whole():
		_made.erase(key)
		_chunks[key] = chunk
		_needs_sorting = true
		if chunk.kit.is_full:
			chunk_entered.emit(chunk)
			for marker: Marker3D in chunk.markers:
				marker_entered.emit(marker)


## A chunk that is no longer wanted stays until all that replace it are there. They are hidden till
## then, so that the land has no gap and is never drawn twice.
func _sort_out() -> void:
	_needs_sorting = false
	var extents: Dictionary[Vector4i, Rect2i] = {}
	for key: Vector4i in _wanted:
		extents[key] = _extent_of(key)
	var hidden: Dictionary[Vector4i, bool] = {}
	for old: Vector4i in _chunks.keys():
		if extents.has(old):
			continue
		var extent := _extent_of(old)
		var heirs := _wanted.filter(func(key: Vector4i) -> bool: return extents[key].intersects(extent))
		var is_far_behind := heirs.any(
				func(key: Vector4i) -> bool: return absi(old.z - key.z) >= MOST_LEVELS_BEHIND)
		if is_far_behind or heirs.all(_is_done) or not _chunks[old].visible:
			_retire(old)
		else:
			for key: Vector4i in heirs:
				hidden[key] = true
	for key: Vector4i in _chunks:
		var chunk := _chunks[key]
		chunk.visible = chunk.visible or not hidden.has(key)
		if chunk.has_sea and _sea == null and area.has_area():
			_sea = Water.new()
			_sea.surround(area.size, chunk.kit)
			_sea.position = Vector3(area.position.x, 0, area.position.y)
			add_child(_sea)


func _retire(key: Vector4i) -> void:
	var chunk := _chunks[key]
	if chunk.kit.is_full:
		for marker: Marker3D in chunk.markers:
			marker_exiting.emit(marker)
		chunk_exiting.emit(chunk)
	chunk.visible = false
	_chunks.erase(key)
	_retired.append(chunk)


static func _distance_to(rectangle: Rect2, place: Vector2) -> float:
	return place.distance_to(place.clamp(rectangle.position, rectangle.end))
