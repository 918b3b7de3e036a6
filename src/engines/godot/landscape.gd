@tool
extends "streamer.gd"
## Builds the level from the kit of the export that this script belongs to. Of an export in tiles,
## it keeps those near the camera, and a coarse copy of each of the others. A key's column is the
## tile's index, and level 1 is its coarse copy.

const Art := preload("art.gd")

## Metres from the origin beyond which 32-bit physics is too coarse to walk in.
const FARTHEST_CORNER := 8192.0
## A tile stays until it is this many times [member load_range] away.
const UNLOAD_RATIO := 1.25

## Land whose north-west corner lies further out is built with that corner on the origin.
@export var brings_far_land_near := true
## Metres from the camera within which tiles are loaded. With 0, all are.
@export var load_range := 800.0:
	set(metres):
		load_range = metres
		_plan_again()

## What was added to Comarca's coordinates for that, rounded to 32 bits. See [method to_scene].
var shift := Vector3.ZERO

var _folders: Array[String] = []
var _art: Art
var _tiles: Array[Rect2] = []
var _version := 0
var _stamp := 0


func _ready() -> void:
	rebuild()


## Reads the export again. In the editor, a new export shows by itself.
func rebuild() -> void:
	_stop_threads()
	_folders = _kit_folders()
	_stamp = _read_stamp()
	_tiles.clear()
	for folder: String in _folders:
		var manifest: Dictionary = JSON.parse_string(
				FileAccess.get_file_as_string(folder.path_join("kit.json")))
		var corner: Array = manifest.origin
		if _tiles.is_empty():
			var is_far := Vector2(corner[0], corner[1]).length() > FARTHEST_CORNER
			_scene_origin = corner if brings_far_land_near and is_far else [0.0, 0.0]
			shift = to_scene([0.0, 0.0, 0.0])
			_art = Art.new(folder.path_join(manifest.get("shared", "")).simplify_path())
		if _tiles.is_empty() or manifest.get("has_level_start", false):
			var facing := Basis.looking_at(Kit.vector(manifest.start_facing))
			start = Transform3D(facing, to_scene(manifest.start))
		var near_corner := to_scene([corner[0], 0.0, corner[1]])
		var size: Vector2 = Vector2(manifest.columns - 1, manifest.rows - 1) * manifest.spacing
		_tiles.append(Rect2(Vector2(near_corner.x, near_corner.z), size))
		area = _tiles[0] if _tiles.size() == 1 else area.merge(_tiles[-1])
	_version += 1
	_place_all()
	load_around(start.origin if _version == 1 else _eye())


func _plan(place: Vector2) -> Array[Vector4i]:
	var keys: Array[Vector4i] = []
	for index: int in _tiles.size():
		var key := Vector4i(index, 0, 0, _version)
		var reach := load_range * (UNLOAD_RATIO if _wanted.has(key) else 1.0)
		if _tiles.size() > 1 and reach > 0.0 and _distance_to(_tiles[index], place) > reach:
			key.z = 1
		keys.append(key)
	keys.sort_custom(func(a: Vector4i, b: Vector4i) -> bool:
		return _distance_to(_tiles[a.x], place) < _distance_to(_tiles[b.x], place))
	return keys


func _extent_of(key: Vector4i) -> Rect2i:
	return Rect2i(key.x, 0, 1, 1)


func _read_kit(key: Vector4i) -> Kit:
	return Kit.new(_folders[key.x].path_join("far") if key.z > 0 else _folders[key.x], _art)


func _check_files() -> void:
	if Engine.is_editor_hint() and _read_stamp() != _stamp:
		rebuild()


func _kit_folders() -> Array[String]:
	var script: Script = get_script()
	var top := script.resource_path.get_base_dir().get_base_dir()
	var folders: Array[String] = []
	for below: String in PackedStringArray([""]) + DirAccess.get_directories_at(top):
		var folder := top.path_join(below).path_join("kit")
		var is_ours := below.is_empty() or below.begins_with("tile_")
		if is_ours and FileAccess.file_exists(folder.path_join("kit.json")):
			folders.append(folder)
	return folders


func _read_stamp() -> int:
	var stamp := 0
	for folder: String in _kit_folders():
		stamp += FileAccess.get_modified_time(folder.path_join("kit.json"))
	return stamp
