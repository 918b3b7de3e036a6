extends CharacterBody3D
## Walks in the first person: W, A, S and D by their places on the keyboard, Shift to run, Space to
## jump, L for a lamp, the mouse to look, and Esc to free it.

const Streamer := preload("streamer.gd")

const RADIANS_PER_PIXEL := 0.0025
const STEP_HEIGHT := 0.4  # metres
const LAMP_RANGE := 22.0  # metres

@export var landscape: Streamer
## Off, the walker begins wherever you put it.
@export var begins_at_start := true
@export var walking_speed := 4.0  ## Metres a second.
@export var running_speed := 12.0  ## Metres a second.
@export var jumping_speed := 5.0  ## Metres a second.

## A script may steer with this: x to the right and y backward, up to a length of 1.
var steering := Vector2.ZERO

var _lamp := OmniLight3D.new()

@onready var _camera: Camera3D = $Camera


func _ready() -> void:
	_lamp.omni_range = LAMP_RANGE
	_lamp.light_energy = 3.0
	_lamp.visible = false
	_camera.add_child(_lamp)
	if landscape != null and begins_at_start:
		global_transform = landscape.global_transform * landscape.start.translated(0.2 * Vector3.UP)
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion != null and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		rotate_y(-motion.relative.x * RADIANS_PER_PIXEL)
		var pitch := _camera.rotation.x - motion.relative.y * RADIANS_PER_PIXEL
		_camera.rotation.x = clampf(pitch, -PI / 2, PI / 2)
	elif event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event is InputEventKey and event.is_pressed() and event.physical_keycode == KEY_L:
		_lamp.visible = not _lamp.visible
	elif event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _physics_process(delta: float) -> void:
	if landscape != null and not landscape.has_ground_at(landscape.to_local(global_position)):
		return
	var keys := Vector2(_held(KEY_D) - _held(KEY_A), _held(KEY_S) - _held(KEY_W))
	var speed := lerpf(walking_speed, running_speed, _held(KEY_SHIFT))
	var wish := (keys + steering).limit_length() * speed
	var stride := global_basis * Vector3(wish.x, 0, wish.y)
	velocity = Vector3(stride.x, velocity.y, stride.z) + get_gravity() * delta
	if is_on_floor():
		velocity.y = jumping_speed * _held(KEY_SPACE)
		_step_up(stride * delta)
	move_and_slide()
	if landscape != null and landscape.area.has_area():
		_stay_on_the_land()


func _held(key: Key) -> float:
	return 1.0 if Input.is_physical_key_pressed(key) else 0.0


## Climbs a doorstep or a kerb, if the way is free above it.
func _step_up(motion: Vector3) -> void:
	var lift := STEP_HEIGHT * Vector3.UP
	if is_on_wall() and not test_move(global_transform.translated(lift), 4 * motion):
		global_position += lift + motion
		apply_floor_snap()


func _stay_on_the_land() -> void:
	var here := landscape.to_local(global_position)
	var inner := landscape.area.grow(-0.5)
	var place := Vector2(here.x, here.z).clamp(inner.position, inner.end)
	if place != Vector2(here.x, here.z):
		global_position = landscape.to_global(Vector3(place.x, here.y, place.y))
