#version 330 core

// Colors the cells from two textures that hold the visible tiles and wrap around at their edges.
// Positions are in texels from a nearby tile, which keeps them exact on the largest maps.

in vec2 pixel;
out vec4 color;

uniform sampler2D fixedColors; // rgb: the fixed part of the color; a: the ramp's share
uniform sampler2D values;      // the value on the ramp, times that share
uniform vec2 ringSize;         // the size of both textures

uniform vec2 paneCorner;   // the position at the pane's top left
uniform mat2 mapToLattice; // turns an offset on the map into columns and rows
uniform float texelPixels; // the width of a texel, in pixels

uniform vec4 mapBounds;   // least and greatest position on the map
uniform vec4 texelBounds; // centers of the first and last texels
uniform vec2 valueRange;  // the value at the ramp's low end, and 1 / (high - low)
uniform vec3 ramp[6];
uniform vec3 backdrop;
uniform vec2 cellShape; // gap and corner radius, in pixels

uniform bool hasHexes;
uniform bool hexesInColumns; // whether the lines of hexes are columns, and not rows
uniform vec2 hexShift;       // along a line: the shift of the even lines, and the slant for each line

uniform sampler2D art;
uniform float artShare;   // 0 if there is no art
uniform vec2 artCorner;   // where position 0,0 lies in the art
uniform mat2 cellsToArt;
uniform vec3 plainGround;
uniform vec3 plainWall;

// Plain ground shows all of the art, and a wall darkens it. The search's colors cover most of it.
vec3 overArt(vec3 cell, float coverage, vec2 at) {
    vec4 drawn = texture(art, at);
    float covers = mix(0.5, 0.74, smoothstep(0.01, 0.04, distance(cell, plainWall)));
    covers *= smoothstep(0.01, 0.04, distance(cell, plainGround));
    vec2 inside = step(vec2(0.0), at) * step(at, vec2(1.0));
    return mix(mix(backdrop, cell, coverage), mix(drawn.rgb, cell, covers * coverage),
               artShare * drawn.a * inside.x * inside.y);
}

vec3 rampAt(float share) {
    vec3 shade = ramp[0];
    for (int stop = 1; stop < 6; ++stop) {
        shade = mix(shade, ramp[stop], clamp(share * 5.0 - float(stop - 1), 0.0, 1.0));
    }
    return shade;
}

// How much of a pixel the rounded square of its cell covers, from 0 to 1.
float cellCoverage(vec2 position) {
    vec2 fromCenter = abs(fract(position) - 0.5) * texelPixels;
    vec2 outside = fromCenter - (0.5 * (texelPixels - cellShape.x) - cellShape.y);
    float distanceOut = length(max(outside, 0.0)) + min(max(outside.x, outside.y), 0.0);
    return cellShape.x > 0.0 ? clamp(0.5 + cellShape.y - distanceOut, 0.0, 1.0) : 1.0;
}

// The nearest hex of one line: its texel's center, and how far out the position is, where 0.5 is
// the border. x runs along the lines.
vec3 hexInLine(vec2 position, float line) {
    float across = position.y - line - 0.5;
    float along = position.x + across * hexShift.y - hexShift.x * (1.0 - 2.0 * mod(line, 2.0));
    float aside = abs(fract(along) - 0.5);
    return vec3(floor(along) + 0.5, line + 0.5, max(aside, 0.5 * aside + 0.75 * abs(across)));
}

// The center of the texel whose hexagon holds a position, and how much of the pixel that covers.
vec3 hexAt(vec2 position) {
    vec2 inLines = hexesInColumns ? position.yx : position;
    vec3 above = hexInLine(inLines, floor(inLines.y - 0.5));
    vec3 below = hexInLine(inLines, floor(inLines.y + 0.5));
    vec3 hex = above.z < below.z ? above : below;
    float coverage = clamp(0.5 + (0.5 - hex.z) * texelPixels - 0.5 * cellShape.x, 0.0, 1.0);
    return vec3(hexesInColumns ? hex.yx : hex.xy, cellShape.x > 0.0 ? coverage : 1.0);
}

// The filtered value. OpenGL ES does not filter a texture of floats by itself.
float valueAt(vec2 at) {
#ifdef GL_ES
    vec2 corner = floor(at * ringSize - 0.5);
    vec2 share = at * ringSize - 0.5 - corner;
    vec4 around = (corner.xyxy + vec4(0.5, 0.5, 1.5, 1.5)) / ringSize.xyxy;
    float top = mix(textureLod(values, around.xy, 0.0).r, textureLod(values, around.zy, 0.0).r, share.x);
    float bottom = mix(textureLod(values, around.xw, 0.0).r, textureLod(values, around.zw, 0.0).r, share.x);
    return mix(top, bottom, share.y);
#else
    return textureLod(values, at, 0.0).r;
#endif
}

void main() {
    vec2 position = paneCorner + mapToLattice * pixel / texelPixels;
    vec2 inArt = artCorner + cellsToArt * position;
    float coverage;
    if (hasHexes) {
        vec3 hex = hexAt(position);
        position = hex.xy;
        coverage = hex.z;
    } else {
        coverage = cellCoverage(position);
    }

    // Only a pixel on the seam between texels is blended, so edges are sharp and do not shimmer.
    vec2 seam = floor(position + 0.5);
    vec2 filtered = seam + clamp((position - seam) * texelPixels, -0.5, 0.5);
    vec2 at = clamp(filtered, texelBounds.xy, texelBounds.zw) / ringSize;

    vec4 texel = textureLod(fixedColors, at, 0.0);
    float value = valueAt(at) / max(texel.a, 0.001);
    vec3 cell = texel.rgb + texel.a * rampAt((value - valueRange.x) * valueRange.y);

    vec2 inside = step(mapBounds.xy, position) * step(position, mapBounds.zw);
    color = vec4(mix(backdrop, cell, inside.x * inside.y * coverage), 1.0);
    if (artShare > 0.0) {
        color.rgb = mix(backdrop, overArt(cell, coverage, inArt), inside.x * inside.y);
    }
}
