// The tests watch the private members of these searches, which no published types describe.
declare module 'ngraph.graph';
declare module 'ngraph.path';
declare module 'pathfinding';
declare module 'rot-js';
declare module 'easystarjs';
