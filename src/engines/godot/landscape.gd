@tool
extends Node3D
## Builds the level from the kit of the export that this script belongs to, or from those of all
## its tiles. What it builds is not saved with the scene, and your own children stay as they are.

const Kit := preload("kit.gd")
const Terrain := preload("terrain.gd")
const Plants := preload("plants.gd")
const Objects := preload("objects.gd")
const Rock := preload("rock.gd")
const Structures := preload("structures.gd")

const SECONDS_BETWEEN_CHECKS := 1.5
## Metres from the origin beyond which 32-bit physics is too coarse to walk in.
const FARTHEST_CORNER := 8192.0

## Land whose north-west corner lies further out is built with that corner on the origin.
@export var brings_far_land_near := true
## Your own scenes, by the name of a species, a scatter rule, a kind of building or a model's file.
## Each is scaled to the height of what it replaces, and brings its own collision.
@export var replacements: Dictionary[String, PackedScene] = {}

## What was added to Comarca's coordinates for that, rounded to 32 bits. See [method to_scene].
var shift := Vector3.ZERO
## Where a walk begins, on a road if there is one.
var start := Transform3D.IDENTITY
## The x and z that the land covers.
var area := Rect2()

var _built: Array[Node] = []
var _scene_origin: Array = [0.0, 0.0]  # Comarca's x and z of this node, in 64 bits
var _stamp := 0
var _waited := 0.0


func _ready() -> void:
	set_process(Engine.is_editor_hint())
	rebuild()


## In the editor, a new export shows by itself.
func _process(delta: float) -> void:
	_waited += delta
	if _waited > SECONDS_BETWEEN_CHECKS:
		_waited = 0.0
		if _read_stamp() != _stamp:
			rebuild()


func rebuild() -> void:
	for node: Node in _built:
		node.free()
	_built.clear()
	_stamp = _read_stamp()
	for folder: String in _kit_folders():
		var kit := Kit.new(folder)
		if _built.is_empty():
			var corner: Array = kit.manifest.origin
			var is_far := Vector2(corner[0], corner[1]).length() > FARTHEST_CORNER
			_scene_origin = corner if brings_far_land_near and is_far else [0.0, 0.0]
			shift = to_scene([0.0, 0.0, 0.0])
		if _built.is_empty() or kit.manifest.get("has_level_start", false):
			var facing := Basis.looking_at(Kit.vector(kit.manifest.start_facing))
			start = Transform3D(facing, to_scene(kit.manifest.start))
		var part := Node3D.new()
		part.position = to_scene([kit.offset[0], 0.0, kit.offset[1]])
		var covered := Rect2(kit.origin + Vector2(part.position.x, part.position.z), kit.area().size)
		area = covered if _built.is_empty() else area.merge(covered)
		part.name = "Level"
		part.add_child(Terrain.new(kit))
		part.add_child(Rock.new(kit))
		part.add_child(Structures.new(kit))
		part.add_child(Plants.new(kit, replacements))
		part.add_child(Objects.new(kit, replacements))
		add_child(part, true)
		_built.append(part)


## An [x, y, z] in Comarca's coordinates, such as one from features.json, in this node's space.
func to_scene(position_in_export: Array) -> Vector3:
	return Vector3(position_in_export[0] - _scene_origin[0], position_in_export[1],
			position_in_export[2] - _scene_origin[1])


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
