@tool
class_name ComarcaWorld
extends "streamer.gd"
## Makes the land of a Comarca recipe round the camera, as the game runs. The chunks form a
## quadtree: each level is twice as wide as the one below.

## Everything in the scene was moved by this much, in global space, to stay near the origin.
signal origin_shifted(by: Vector3)

const Art := preload("art.gd")

enum Detail { FULL, FAR, HORIZON }  # as in comarca.h

## The scene's origin lies on a multiple of this many metres.
const SHIFT_STEP := 8192.0
## Metres past the middle between two such origins at which the scene changes to the other.
const SHIFT_SLACK := 64.0
## Metres. A chunk of level 0 is at least this wide.
const LEAST_SIDE := 128.0
const LEAST_CELLS := 64
const COARSE_CELLS := 128
## Metres. Chunks up to this width have trees, rock and buildings.
const WIDEST_FURNISHED := 1024.0
## A chunk is split where the camera is nearer than this share of its side.
const SPLIT_DISTANCE := 0.6
## Of [member view_range], the width of the widest chunks.
const ROOT_SHARE := 0.5
const MOST_CHUNKS := 1 << 29  # from the origin
const BYTES_PER_MEBIBYTE := 1 << 20
## Where a shipped game puts the recipe's pictures and models, which the library cannot read from
## a pack.
const UNPACKED := "user://comarca"

## A recipe that was saved in Comarca. If it is empty, the export's own `recipe/recipe.json`.
@export_file("*.json") var recipe := "":
	set(file):
		recipe = file
		_stamp = 0
## Metres to the edge of the land that is shown.
@export_range(1000.0, 50000.0, 100.0) var view_range := 10000.0:
	set(metres):
		view_range = metres
		_plan_again()
## Mebibytes that the library may hold. It takes effect when the scene loads.
@export_range(256, 8192) var memory := 660
## Off, nothing is moved on a long journey, and physics grows coarse beyond about 8 km.
@export var shifts_origin := true
## Comarca's x and z at which a walk begins, or none for the middle, and the direction that it faces.
@export var start_place := PackedFloat64Array()
@export var start_facing := Vector2(0, -1)

## Why the recipe could not be read, or nothing if it was.
var error := ""

var _library: RefCounted
## For each version of the recipe: the library's "info", the "cells" along a chunk of level 0, its
## "side" in metres, and the "changes" from the version before, in such chunks.
var _versions: Array[Dictionary] = []
var _mutex := Mutex.new()  # for that, since threads read it
var _art: Art
var _art_mutex := Mutex.new()
var _stamp := 0


func _ready() -> void:
	var script: Script = get_script()
	if not ClassDB.class_exists("ComarcaLibrary"):
		GDExtensionManager.load_extension(
				script.resource_path.get_base_dir().path_join("comarca.gdextension"))
	chunk_exiting.connect(_wake_bodies)
	_read_recipe()
	if _library == null:
		return
	var middle := area.get_center()
	var place: Array = [start_place[0], 0.0, start_place[1]] if start_place.size() == 2 \
			else [middle.x, 0.0, middle.y]
	if not Engine.is_editor_hint():
		_shift_toward(to_scene(place))
	start = Transform3D(Basis.looking_at(Vector3(start_facing.x, 0, start_facing.y)), to_scene(place))
	if not Engine.is_editor_hint():
		start.origin.y = height_at(start.origin)


## The altitude of the ground at a place in this node's space, or NAN if there is none. Like the other
## queries, it waits while land that is far from the camera is solved, and so may be called from
## another thread.
func height_at(place: Vector3) -> float:
	if not _has_land_at(place):
		return NAN
	var world := to_world(place)
	var info: Dictionary = _newest().info
	var spacing: float = info.spacing
	var x := minf(floorf(world[0] / spacing) * spacing, INF if info.endless else info.width - spacing)
	var z := minf(floorf(world[2] / spacing) * spacing, INF if info.endless else info.depth - spacing)
	var corners: Variant = _library.get_cell(x, z, spacing)
	if _has_failed(corners):
		return NAN
	var inside := Vector2(world[0] - x, world[2] - z) / spacing
	return Kit.height_in_cell(corners.to_float32_array(), inside)


## The name of the biome at a place, such as "forest".
func biome_at(place: Vector3) -> String:
	if not _has_land_at(place):
		return ""
	var world := to_world(place)
	var names: Variant = _library.get_biome(world[0], world[2], _newest().info.spacing)
	return "" if _has_failed(names) else names[0]


## The nearest village within `reach` metres, as in features.json, but with a Vector3 in this node's
## space as its "position". The Dictionary is empty if there is none.
func nearest_village(place: Vector3, reach: float = 2000.0) -> Dictionary:
	if _library == null or reach <= 0.0:
		return {}
	var window := Rect2(place.x - reach, place.z - reach, 2 * reach, 2 * reach)
	window = window.intersection(area) if area.has_area() else window
	if not window.has_area():
		return {}
	var corner := to_world(Vector3(window.position.x, 0, window.position.y))
	var text: Variant = _library.get_features(corner[0], corner[2], window.size.x, window.size.y)
	var nearest: Dictionary = {}
	if _has_failed(text):
		return nearest
	for village: Dictionary in JSON.parse_string(text.get_string_from_utf8()).villages:
		village.position = to_scene(village.position)
		var distance := Vector2(village.position.x - place.x, village.position.z - place.z).length()
		if distance <= reach:
			reach = distance
			nearest = village
	return nearest


func _has_land_at(place: Vector3) -> bool:
	var is_inside := not area.has_area() or _distance_to(area, Vector2(place.x, place.z)) == 0.0
	return _library != null and is_inside


## A body that sleeps on ground which a new recipe has lowered would hang in the air.
func _wake_bodies(_chunk: Node3D) -> void:
	if _versions.size() > 1:
		for body: RigidBody3D in get_tree().root.find_children("*", "RigidBody3D", true, false):
			body.sleeping = false


static func _has_failed(result: Variant) -> bool:
	if result is String and result != "cancelled":
		push_error("Comarca: " + result)
	return result is String


func _newest() -> Dictionary:
	return _version(-1)


func _version(index: int) -> Dictionary:
	_mutex.lock()
	var version := _versions[index]
	_mutex.unlock()
	return version


func _recipe_file() -> String:
	var script: Script = get_script()
	var own := script.resource_path.get_base_dir().path_join("../../recipe/recipe.json")
	return ResourceUID.ensure_path(recipe) if recipe else own.simplify_path()


## The folder in which the library finds the files that the recipe names.
func _folder_on_disk() -> String:
	var folder := _recipe_file().get_base_dir()
	if folder.begins_with("res://") and not OS.has_feature("editor"):
		_unpack(folder.path_join("files"), UNPACKED.path_join("files"))
		folder = UNPACKED
	return ProjectSettings.globalize_path(folder)


static func _unpack(from: String, to: String) -> void:
	if not DirAccess.dir_exists_absolute(from):
		return
	DirAccess.make_dir_recursive_absolute(to)
	for file: String in DirAccess.get_files_at(from):
		var copy := FileAccess.open(to.path_join(file), FileAccess.WRITE)
		copy.store_buffer(FileAccess.get_file_as_bytes(from.path_join(file)))
	for below: String in DirAccess.get_directories_at(from):
		_unpack(from.path_join(below), to.path_join(below))


func _check_files() -> void:
	if _read_stamp() != _stamp:
		_read_recipe()


## A time of change has whole seconds, and would miss a second save in the same one.
func _read_stamp() -> int:
	return FileAccess.get_md5(_recipe_file()).hash()


## After a failure, the land of the last good recipe stays.
func _read_recipe() -> void:
	_stamp = _read_stamp()
	error = _open_recipe()
	if error:
		push_error("Comarca: %s: %s" % [_recipe_file(), error])


## Returns the cause of a failure.
func _open_recipe() -> String:
	if not ClassDB.class_exists("ComarcaLibrary"):
		return "the add-on is not built for %s. See IMPORT.md" % OS.get_name()
	if not FileAccess.file_exists(_recipe_file()):
		return "there is no such recipe. Choose one in the inspector"
	var text := FileAccess.get_file_as_string(_recipe_file())
	var library: RefCounted = _library if _library else ClassDB.instantiate("ComarcaLibrary")
	var changed: Variant = library.set_recipe(text) if _library \
			else library.open(text, _folder_on_disk(), memory * BYTES_PER_MEBIBYTE)
	if changed is String:
		return changed
	_library = library
	_add_version(changed.to_float64_array() if changed else PackedFloat64Array())
	return ""


## `rectangles` holds the x, z, width and depth of each change.
func _add_version(rectangles: PackedFloat64Array) -> void:
	var info: Dictionary = _library.get_info()
	var cells := maxi(LEAST_CELLS, nearest_po2(ceili(LEAST_SIDE / info.spacing)))
	var side: float = cells * info.spacing
	var changes: Array[Rect2i] = []
	var is_all_new := false
	for first: int in range(0, rectangles.size(), 4):
		var corner := Vector2(rectangles[first] / side, rectangles[first + 1] / side)
		var size := Vector2(rectangles[first + 2], rectangles[first + 3])
		is_all_new = is_all_new or size.x >= info.width
		changes.append(Rect2i(corner.floor(), (corner + size / side).ceil() - corner.floor()))
	if is_all_new:  # the map may have shrunk
		changes = [Rect2i(-Vector2i.ONE * MOST_CHUNKS, Vector2i.ONE * 2 * MOST_CHUNKS)]
	_mutex.lock()
	_versions.append({"info": info, "cells": cells, "side": side, "changes": changes})
	_mutex.unlock()
	if is_all_new:
		_art_mutex.lock()
		_art = null
		_art_mutex.unlock()
	_measure()


func _measure() -> void:
	var info: Dictionary = _newest().info
	var corner := to_scene([0.0, 0.0, 0.0])
	area = Rect2() if info.endless else Rect2(corner.x, corner.z, info.width, info.depth)
	_place_all()


func _plan(place: Vector2) -> Array[Vector4i]:
	var keys: Array[Vector4i] = []
	if _library == null:
		return keys
	var newest := _newest()
	var side: float = newest.side
	var world := to_world(Vector3(place.x, 0, place.y))
	var top := maxi(ceili(log(ROOT_SHARE * view_range / side) / log(2.0)), 0)
	var width := side * (1 << top)
	var open: Array[Vector4i] = []
	for row: int in _span(world[2], width):
		for col: int in _span(world[0], width):
			open.append(Vector4i(col, row, top, 0))
	var ranked: Array[Array] = []
	while not open.is_empty():
		var key: Vector4i = open.pop_back()
		width = side * (1 << key.z)
		var corner := to_scene([key.x * width, 0.0, key.y * width])
		var square := Rect2(corner.x, corner.z, width, width)
		var distance := _distance_to(square, place)
		if distance > view_range or _samples_of(key, newest).x < 2:
			continue
		if key.z > 0 and distance < SPLIT_DISTANCE * width:
			for child: int in 4:
				open.append(Vector4i(2 * key.x + (child & 1), 2 * key.y + (child >> 1), key.z - 1, 0))
		else:
			key.w = _last_change_in(_extent_of(key))
			ranked.append([mini(key.z, 1) * view_range + distance, key])
	ranked.sort()
	for entry: Array in ranked:
		keys.append(entry[1])
	return keys


## The columns or rows of this width within view of a coordinate.
func _span(middle: float, width: float) -> Array:
	return range(floori((middle - view_range) / width), floori((middle + view_range) / width) + 1)


func _last_change_in(extent: Rect2i) -> int:
	for version: int in range(_versions.size() - 1, 0, -1):
		for change: Rect2i in _versions[version].changes:
			if change.intersects(extent):
				return version
	return 0


func _extent_of(key: Vector4i) -> Rect2i:
	return Rect2i(Vector2i(key.x, key.y) * (1 << key.z), Vector2i.ONE * (1 << key.z))


static func _spacing_of(key: Vector4i, version: Dictionary) -> float:
	return version.side * (1 << key.z) / (version.cells if key.z == 0 else COARSE_CELLS)


## A chunk's columns and rows. They are fewer at the edge of a map, and zero beyond it.
static func _samples_of(key: Vector4i, version: Dictionary) -> Vector2i:
	const ROUNDING := 0.001  # of a cell
	var cells: int = version.cells if key.z == 0 else COARSE_CELLS
	if version.info.endless:
		return Vector2i.ONE * (cells + 1)
	var whole := Vector2(version.info.width, version.info.depth) / _spacing_of(key, version)
	var left := Vector2i(whole + Vector2.ONE * ROUNDING) - cells * Vector2i(key.x, key.y)
	var is_inside := mini(key.x, key.y) >= 0 and mini(left.x, left.y) > 0
	return left.mini(cells) + Vector2i.ONE if is_inside else Vector2i.ZERO


func _read_kit(key: Vector4i) -> Kit:
	var version := _version(key.w)
	var width: float = version.side * (1 << key.z)
	var samples := _samples_of(key, version)
	var detail := Detail.FAR if width <= WIDEST_FURNISHED else Detail.HORIZON
	var art := _shared_art()
	var files: Variant = _library.get_kit(key.x * width, key.y * width, _spacing_of(key, version),
			samples.x, samples.y, Detail.FULL if key.z == 0 else detail, -key.z)
	return null if art == null or _has_failed(files) else Kit.new(files, art)


func _shared_art() -> Art:
	_art_mutex.lock()
	if _art == null:
		var files: Variant = _library.get_assets()
		_art = null if _has_failed(files) else Art.new(files)
	var art := _art
	_art_mutex.unlock()
	return art


func _cancel() -> void:
	_library.cancel()


func _keep_near_origin() -> void:
	if _library != null and not Engine.is_editor_hint():
		_shift_toward(_eye())


func _shift_toward(place: Vector3) -> void:
	if not shifts_origin or maxf(absf(place.x), absf(place.z)) < SHIFT_STEP / 2 + SHIFT_SLACK:
		return
	var step := Vector3(snappedf(place.x, SHIFT_STEP), 0, snappedf(place.z, SHIFT_STEP))
	_move_all(get_tree().root, global_basis * -step)
	_scene_origin = [_scene_origin[0] + step.x, _scene_origin[1] + step.z]
	start.origin -= step
	_measure()
	origin_shifted.emit(global_basis * -step)


## Moves each Node3D below `node` that no other carries along, except this node and its ancestors.
func _move_all(node: Node, by: Vector3) -> void:
	for child: Node in node.get_children():
		var spatial := child as Node3D
		if spatial == null or child == self or child.is_ancestor_of(self):
			_move_all(child, by)
		else:
			spatial.global_position += by
			spatial.reset_physics_interpolation()
