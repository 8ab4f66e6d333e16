#version 330 core

// One triangle that covers the viewport.

uniform vec2 paneSize;
out vec2 pixel; // from the pane's top left

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    pixel = corner * paneSize;
    gl_Position = vec4(corner.x * 2.0 - 1.0, 1.0 - corner.y * 2.0, 0.0, 1.0);
}
