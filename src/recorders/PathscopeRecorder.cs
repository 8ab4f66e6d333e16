// Writes your own search as a trace for pathscope. Drop this file into a project; it needs no engine.
//
//     var recorder = new PathscopeRecorder("searches.jsonl") { Origin = "bottom-left" };
//     recorder.SetMap(width, height, (x, y) => grid[x, y].walkable ? 1 : 0);
//
//     var search = recorder.Begin(start.x, start.y, goal.x, goal.y);
//     search.OpenStart(h);
//     search.Expand(x, y);                          // for each cell taken
//     search.Open(x, y, parentX, parentY, g, h);    // whenever a cell gets a G
//     search.Path(cells, c => c.x, c => c.y);       // from start to goal; or search.NoPath()
//
// On a graph, call SetGraph and BeginOnGraph, and then the methods with Node in their names.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Text;

public sealed class PathscopeRecorder : IDisposable
{
    public int Moves = 8;
    /// <summary>"never", "one-wall" or "always".</summary>
    public string CornerCutting = "never";
    public double StraightCost = 10;
    public double DiagonalCost = 14;
    /// <summary>"odd-r", "even-r", "odd-q", "even-q" or "axial". The audit works out any of these three rules that is null.</summary>
    public string Hex = null;
    /// <summary>"entered", "left", "mean" or "added".</summary>
    public string TerrainRule = null;
    public double? TurnCost = null;
    /// <summary>"top-left", or "bottom-left" where y grows upward. Set it before SetMap.</summary>
    public string Origin = "top-left";
    /// <summary>The x and y of the cell at the origin. Set them before SetMap.</summary>
    public int OffsetX = 0, OffsetY = 0;
    public string Algorithm = "astar";
    public double Weight = 1;
    public int AgentSize = 1;
    /// <summary>"expanded", or "opened" for a search that ends on first seeing the goal.</summary>
    public string Stop = "expanded";

    readonly TextWriter writer;
    // The map or the graph, and the edges, as they go in a header.
    string map, mapInFile, edges = "", edgesInFile = "";
    bool isGraph, declaresRules;

    public PathscopeRecorder(string path)
        : this(new StreamWriter(new FileStream(path, FileMode.Create, FileAccess.Write, FileShare.ReadWrite), new UTF8Encoding(false))) { }

    public PathscopeRecorder(TextWriter writer) { this.writer = writer; }

    /// <summary>costAt gives 0 for a wall. Call this again whenever the map changes.</summary>
    public void SetMap(int width, int height, Func<int, int, double> costAt)
    {
        var rows = new StringBuilder();
        for (int row = 0; row < height; row++)
        {
            int y = OffsetY + (Origin == "bottom-left" ? height - 1 - row : row);
            rows.Append(row == 0 ? "[" : ",[");
            for (int x = 0; x < width; x++) rows.Append(x == 0 ? "" : ",").Append(Number(costAt(OffsetX + x, y)));
            rows.Append(']');
        }
        map = ",\"map\":[" + rows + "]";
        isGraph = false;
        declaresRules = true;
    }

    /// <summary>Leaves the audit to work the rules out from what the search does. Only Origin, the offset and the edges count.</summary>
    public void SetMapWithoutRules(int width, int height, Func<int, int, double> costAt)
    {
        SetMap(width, height, costAt);
        declaresRules = false;
    }

    /// <summary>Takes the place of the map. Call this again whenever the graph changes.</summary>
    public void SetGraph(Graph graph)
    {
        string json = ",\"graph\":{\"nodes\":[" + graph.nodes + "],\"edges\":[" + graph.edges + "]}";
        if (json != map) map = json;
        isGraph = declaresRules = true;
    }

    /// <summary>Replaces the thin walls, one-way steps and links. They hold until the next call, on any map.</summary>
    public void SetEdges(Edges list) { edges = list.items.ToString(); }

    /// <summary>Any thread may begin one. It is written whole when it ends.</summary>
    public Search Begin(int startX, int startY, int goalX, int goalY, string name = "")
    {
        if (map == null || isGraph) throw new InvalidOperationException("Call SetMap before Begin.");
        return Begin(Cell(startX, startY), Cell(goalX, goalY), name);
    }

    /// <summary>An id is a string or an integer.</summary>
    public Search BeginOnGraph(object start, object goal, string name = "")
    {
        if (!isGraph) throw new InvalidOperationException("Call SetGraph before BeginOnGraph.");
        return Begin(Id(start), Id(goal), name);
    }

    public void Dispose() { writer.Dispose(); }

    Search Begin(string start, string goal, string name)
    {
        // A reader of version 1 would misread anything but plain squares with their rules.
        bool isPlain = declaresRules && !isGraph && edges == "" && (Hex ?? "none") == "none" &&
            (TerrainRule ?? "entered") == "entered" && (TurnCost ?? 0) == 0;
        string header = "{\"pathscope_trace\":" + (isPlain ? "1" : "2");
        if (declaresRules || !string.IsNullOrEmpty(name)) header += ",\"name\":" + Quoted(name);
        header += ",\"start\":" + start + ",\"goal\":" + goal;
        if (declaresRules && !isGraph)
        {
            header += ",\"moves\":" + Number(Moves) + ",\"corner_cutting\":" + Quoted(CornerCutting) +
                ",\"costs\":[" + Number(StraightCost) + "," + Number(DiagonalCost) + "],\"agent_size\":" + Number(AgentSize);
            if (Hex != null) header += ",\"hex\":" + Quoted(Hex);
            if (TerrainRule != null) header += ",\"terrain_rule\":" + Quoted(TerrainRule);
            if (TurnCost != null) header += ",\"turn_cost\":" + Number(TurnCost.Value);
        }
        if (!isGraph && (declaresRules || Origin != "top-left" || OffsetX != 0 || OffsetY != 0))
            header += ",\"origin\":" + Quoted(Origin) + ",\"offset\":" + Cell(OffsetX, OffsetY);
        if (declaresRules) header += ",\"algorithm\":" + Quoted(Algorithm) + ",\"weight\":" + Number(Weight) + ",\"stop\":" + Quoted(Stop);
        return new Search(this, start, header);
    }

    /// <summary>Exceptions to the rules, each one way. Between cells that are not neighbors, an edge is a link.</summary>
    public sealed class Edges
    {
        internal readonly StringBuilder items = new StringBuilder();

        /// <summary>A cost of null blocks the step.</summary>
        public Edges Add(int x, int y, int toX, int toY, double? cost) { return Add(Cell(x, y) + "," + Cell(toX, toY), cost); }

        public Edges AddBetweenNodes(object from, object to, double? cost) { return Add(Id(from) + "," + Id(to), cost); }

        Edges Add(string ends, double? cost)
        {
            AppendItem(items, "[" + ends + "," + (cost == null ? "null" : Number(cost.Value)) + "]");
            return this;
        }
    }

    /// <summary>Waypoints or the faces of a navmesh. An id is a string or an integer.</summary>
    public sealed class Graph
    {
        internal readonly StringBuilder nodes = new StringBuilder(), edges = new StringBuilder();

        public Graph AddNode(object id, double x, double y, double z = 0)
        {
            AppendItem(nodes, "{\"id\":" + Id(id) + ",\"at\":[" + Number(x) + "," + Number(y) + (z == 0 ? "" : "," + Number(z)) + "]}");
            return this;
        }

        /// <summary>An edge goes one way. Without a cost, it costs its length.</summary>
        public Graph AddEdge(object from, object to, double? cost = null)
        {
            AppendItem(edges, "[" + Id(from) + "," + Id(to) + (cost == null ? "" : "," + Number(cost.Value)) + "]");
            return this;
        }
    }

    public sealed class Search
    {
        readonly PathscopeRecorder recorder;
        readonly string start, header, map, edges;
        readonly StringBuilder lines = new StringBuilder();
        readonly System.Diagnostics.Stopwatch clock = System.Diagnostics.Stopwatch.StartNew();

        internal Search(PathscopeRecorder recorder, string start, string header)
        {
            this.recorder = recorder;
            this.start = start;
            this.header = header;
            map = recorder.map;
            edges = recorder.edges;
        }

        public void OpenStart(double h) { Open(start, "null", 0, h, null); }

        /// <summary>H includes any weight.</summary>
        public void Open(int x, int y, int parentX, int parentY, double g, double h) { Open(x, y, parentX, parentY, g, h, null); }

        /// <summary>For a search that keeps a G for each heading: "N", "NE" and so on, as on the screen.</summary>
        public void Open(int x, int y, int parentX, int parentY, double g, double h, string heading)
        {
            Open(Cell(x, y), Cell(parentX, parentY), g, h, heading);
        }

        public void OpenNode(object id, object parent, double g, double h) { Open(Id(id), parent == null ? "null" : Id(parent), g, h, null); }

        public void Expand(int x, int y) { Expand(x, y, null); }

        public void Expand(int x, int y, string heading) { Expand(Cell(x, y), heading); }

        public void ExpandNode(object id) { Expand(Id(id), null); }

        public void PathOfNodes<T>(IEnumerable<T> ids)
        {
            var list = new StringBuilder();
            foreach (T id in ids) AppendItem(list, Id(id));
            End("[" + list + "]");
        }

        public void Path<T>(IEnumerable<T> cells, Func<T, int> x, Func<T, int> y)
        {
            var list = new List<string>();
            foreach (T cell in cells) list.Add(Cell(x(cell), y(cell)));
            End("[" + string.Join(",", list.ToArray()) + "]");
        }

        /// <summary>A status such as "budget-spent" says that a path may exist all the same.</summary>
        public void NoPath(string status = "no-path") { End("null,\"status\":" + Quoted(status)); }

        void Open(string cell, string parent, double g, double h, string heading)
        {
            lines.Append("{\"open\":").Append(cell).Append(",\"parent\":").Append(parent)
                .Append(",\"g\":").Append(Number(g)).Append(",\"h\":").Append(Number(h));
            EndLine(heading);
        }

        void Expand(string cell, string heading)
        {
            lines.Append("{\"expand\":").Append(cell);
            EndLine(heading);
        }

        void EndLine(string heading) { lines.Append(heading == null ? "" : ",\"heading\":" + Quoted(heading)).Append("}\n"); }

        void End(string path)
        {
            lines.Append("{\"path\":").Append(path).Append(",\"seconds\":").Append(Number(clock.Elapsed.TotalSeconds)).Append("}\n");
            lock (recorder.writer)
            {
                recorder.writer.Write(header + (ReferenceEquals(map, recorder.mapInFile) ? "" : map) +
                    (edges == recorder.edgesInFile ? "" : ",\"edges\":[" + edges + "]") + "}\n" + lines);
                recorder.writer.Flush();
                recorder.mapInFile = map;
                recorder.edgesInFile = edges;
            }
        }
    }

    // JSON has no infinity or NaN. The largest float stands for them, and the audit then reports it.
    static string Number(double value)
    {
        return (double.IsNaN(value) || double.IsInfinity(value) ? float.MaxValue : value).ToString("R", CultureInfo.InvariantCulture);
    }

    static string Cell(int x, int y) { return "[" + Number(x) + "," + Number(y) + "]"; }

    static string Id(object id)
    {
        string text = Convert.ToString(id, CultureInfo.InvariantCulture);
        return id is int || id is long || id is uint || id is ulong || id is short || id is ushort ? text : Quoted(text);
    }

    static void AppendItem(StringBuilder list, string item) { list.Append(list.Length == 0 ? "" : ",").Append(item); }

    static string Quoted(string text)
    {
        var json = new StringBuilder("\"");
        foreach (char c in text ?? "")
        {
            if (c < ' ' || c == '"' || c == '\\') json.Append("\\u").Append(((int)c).ToString("x4"));
            else json.Append(c);
        }
        return json.Append('"').ToString();
    }
}
