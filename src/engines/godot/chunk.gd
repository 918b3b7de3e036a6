@tool
extends Node3D
## The nodes of one kit. Any thread may make it. It then enters the scene over several frames.

const Kit := preload("kit.gd")
const Terrain := preload("terrain.gd")
const Water := preload("water.gd")
const Plants := preload("plants.gd")
const Objects := preload("objects.gd")
const Rock := preload("rock.gd")
const Structures := preload("structures.gd")

## Metres beyond its area from which the camera wakes its ground cover and its collision.
const REACH := 128.0

var kit: Kit
var water: Water
var markers: Array[Marker3D] = []
## Whether any of its ground lies under the sea.
var has_sea := false

var _parts: Array[Node3D] = []
var _attached := 0
var _followers: Array[Node3D] = []


func _init(source: Kit = null, replacements: Dictionary = {}) -> void:
	if source == null:
		return
	kit = source
	name = "Level" if kit.is_full else "Distance"
	var terrain := Terrain.new(kit)
	has_sea = terrain.lowest < kit.manifest.sea_level
	water = Water.new(kit)
	_parts = [terrain, water]
	if kit.manifest.has("species"):
		var objects := Objects.new(kit, replacements)
		markers = objects.markers
		_followers = [Rock.new(kit), Plants.new(kit, replacements), objects]
		_parts.append(Structures.new(kit))
		_parts.append_array(_followers)
	kit.forget_files()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for part: Node3D in _parts.slice(_attached):
			part.free()


func is_whole() -> bool:
	return _attached == _parts.size()


func attach_next_part() -> void:
	add_child(_parts[_attached])
	_attached += 1


## Tells it where the camera is, in its own space.
func follow(eye: Vector3) -> void:
	if kit.area().grow(REACH).has_point(Vector2(eye.x, eye.z)):
		for follower: Node3D in _followers:
			follower.follow(eye)
