@tool
extends EditorPlugin


func _enable_plugin() -> void:
	add_autoload_singleton("Pathscope", "res://addons/pathscope/autoload.gd")


func _disable_plugin() -> void:
	remove_autoload_singleton("Pathscope")
