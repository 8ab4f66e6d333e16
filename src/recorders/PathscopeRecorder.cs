// Records a game's pathfinding for pathscope. Drop this file into a project; it needs no engine.
//
//     var recorder = new PathscopeRecorder("game.jsonl") { WriteLater = true, Summary = true };
//     recorder.SetMap(width, height, (x, y) => grid[x, y].walkable ? 1 : 0);
//     var findPath = recorder.Wrap(FindPath, (Vector2Int c) => c.x, c => c.y);
//
//     recorder.Agent = unit.id;                     // who asks next
//     var path = findPath(start, goal);
//     recorder.Position(unit.id, unit.x, unit.y);   // in each frame
//     recorder.Edit(door.x, door.y, 0);             // when a cell changes
//
// To record what happens inside your own search:
//
//     using (var search = recorder.Begin(start.x, start.y, goal.x, goal.y, agent: unit.id))
//     {
//         search.OpenStart(g, h);
//         search.Expand(x, y);                          // for each cell taken
//         search.Open(x, y, parentX, parentY, g, h);    // whenever a cell gets a G
//         search.Path(cells, c => c.x, c => c.y);       // from start to goal; or search.NoPath()
//     }
//
//     recorder.Dispose();                           // in OnDestroy; it writes what is still queued
//
// Where a place is an id or a Point, call BeginOnGraph, and then the methods with Node in their names.
// Leave out each line and file: the compiler fills them in, so that a finding can point at your call.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Runtime.CompilerServices;
using System.Text;
using System.Threading;

public sealed class PathscopeRecorder : IDisposable
{
    /// <summary>A rule is declared only if you set it. The audit works out those that are null.</summary>
    public int? Moves = null;
    /// <summary>"never", "one-wall" or "always".</summary>
    public string CornerCutting = null;
    /// <summary>Set both. With four moves or hexes, the first is enough.</summary>
    public double? StraightCost = null, DiagonalCost = null;
    /// <summary>"odd-r", "even-r", "odd-q", "even-q" or "axial".</summary>
    public string Hex = null;
    /// <summary>"entered", "left", "mean" or "added".</summary>
    public string TerrainRule = null;
    public double? TurnCost = null;
    /// <summary>"top-left", or "bottom-left" where y grows upward. Set it before SetMap.</summary>
    public string Origin = "top-left";
    /// <summary>The x and y of the cell at the origin. Set them before SetMap.</summary>
    public int OffsetX = 0, OffsetY = 0;
    /// <summary>With a size, the places of a search are points in the game's units. Edits and edges stay in cells.</summary>
    public Point? CellSize = null, WorldOrigin = null;
    public string Algorithm = "astar";
    public double Weight = 1;
    public int AgentSize = 1;
    /// <summary>"expanded", or "opened" for a search that ends on first seeing the goal.</summary>
    public string Stop = "expanded";

    /// <summary>The game's frame number, for what is recorded from now on. While it is null, an agent's second position begins the next frame.</summary>
    public long? Frame = null;
    /// <summary>Who asks for this thread's next search, unless that names somebody itself: a string or an integer.</summary>
    public object Agent { get { return nextAgent; } set { nextAgent = value; } }
    /// <summary>For a game that searches in cells and moves in other units. Positions are divided by it.</summary>
    public double TileSize = 1;
    /// <summary>On a graph, how far an agent moves before its position is written again. On a map that is a fifth of a cell.</summary>
    public double GraphStep = 0.2;
    /// <summary>Keeps the events only of searches that fail, take over SlowSeconds or are sampled.</summary>
    public bool Summary = false;
    public double SlowSeconds = 0.002;
    /// <summary>A summary keeps the events of every Nth search. 0 samples none.</summary>
    public int SampleEvery = 100;
    /// <summary>Formats and writes on a thread of the recorder's own. Set it before the first search.
    /// Where there are no threads, as in WebGL, it has no effect.</summary>
    public bool WriteLater = false;
    /// <summary>Past the first limit, WriteLater drops a search's events, and past the second the whole search.</summary>
    public int MaxQueuedEvents = 500000, MaxQueuedSearches = 10000;
    /// <summary>What ended the recording under WriteLater, or in Wrap or Position, such as a full disk, or null.</summary>
    public Exception WriteError { get; private set; }

    // This is MethodImplOptions.AggressiveInlining, which .NET 3.5 has no name for.
    const MethodImplOptions Inline = (MethodImplOptions)256;

    // A search that has run for a second may never end, so its events are written early. After a minute it is left alone.
    const double LongSeconds = 1, ForgottenSeconds = 60, SweepSeconds = 0.25;
    const int MostEarlyEvents = 100000, MostEventsAtExit = 2000000;

    const int MostSilentFrames = 60, MostQueuedReports = 200000;

    [ThreadStatic] static object nextAgent;

    // The gate guards the next fields. Nothing is formatted or written while it is held.
    readonly object gate = new object();
    readonly Queue<Piece> queue = new Queue<Piece>();
    readonly List<Search> running = new List<Search>();
    readonly Stack<int> freeIds = new Stack<int>();
    readonly Pool eventBuffers = new Pool(), pathBuffers = new Pool();
    // The latest edit of each cell, and the world's changes since the last header.
    readonly Dictionary<long, double> editedCosts = new Dictionary<long, double>();
    readonly Dictionary<AgentId, Track> tracks = new Dictionary<AgentId, Track>();
    // The frame that positions have counted to, from the first on.
    long? countedFrame;
    int nextTrackSweep;
    WorldChange change;
    string graph, edges = "";
    bool hasMap, isDisposed, hasTriedThread;
    int lastId, queuedHeaders;
    long queuedEvents, droppedSearches, endedSearches, lastSweep;
    volatile bool hasThread;

    // Only the thread that holds this lock uses the next fields.
    readonly object writing = new object();
    readonly TextWriter writer;
    readonly Text text = new Text();
    bool hasHeaderInFile, hasUnitsInFile;

    public PathscopeRecorder(string path)
        : this(new StreamWriter(new FileStream(path, FileMode.Create, FileAccess.Write, FileShare.ReadWrite), new UTF8Encoding(false))) { }

    public PathscopeRecorder(TextWriter writer)
    {
        this.writer = writer;
        AppDomain.CurrentDomain.ProcessExit += OnExit;
        AppDomain.CurrentDomain.UnhandledException += OnExit;
    }

    /// <summary>costAt gives 0 for a wall. The whole map is written after each call, so prefer Edit for a few cells.
    /// Without a map or a graph, the events are the world.</summary>
    public void SetMap(int width, int height, Func<int, int, double> costAt)
    {
        var rows = new double[height, width];
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++) rows[Origin == "bottom-left" ? height - 1 - y : y, x] = costAt(OffsetX + x, OffsetY + y);
        SetWorld(rows, null);
    }

    /// <summary>The same as SetMap, which declares no rule that you have not set.</summary>
    public void SetMapWithoutRules(int width, int height, Func<int, int, double> costAt) { SetMap(width, height, costAt); }

    /// <summary>Takes the place of the map. Call this again whenever the graph changes.</summary>
    public void SetGraph(Graph graph)
    {
        string json = "{\"up\":" + Id(graph.Up) + (graph.faces.Length > 0
            ? ",\"climb\":" + Number(graph.Climb) + ",\"faces\":[" + graph.faces + "]}"
            : ",\"nodes\":[" + graph.nodes + "],\"edges\":[" + graph.edges + "]}");
        if (json != this.graph) SetWorld(null, json);
    }

    /// <summary>Replaces the thin walls, one-way steps and links. They hold until the next call, on any map.</summary>
    public void SetEdges(Edges list)
    {
        string json = list.items.ToString();
        lock (gate) if (json != edges) Change.edges = edges = json;
    }

    /// <summary>Changes one cell for the searches that begin from now on. A cost of 0 is a wall.</summary>
    public void Edit(int x, int y, double cost)
    {
        long cell = Place.Cell(x, y).Packed;
        lock (gate)
        {
            if (!hasMap) throw new InvalidOperationException("Call SetMap before Edit.");
            double before;
            if (!editedCosts.TryGetValue(cell, out before) || before != cost) Change.edits[cell] = editedCosts[cell] = cost;
            if (countedFrame != null) EnqueueWorld();
        }
    }

    /// <summary>Returns a function that calls yours and records the query, the path and the time. Results and exceptions pass through.
    /// The path is a collection such as a list, or null. A lazy one is not read, and its search is written as canceled.</summary>
    public Func<TPlace, TPlace, TPath> Wrap<TPlace, TPath>(Func<TPlace, TPlace, TPath> find, Func<TPlace, double> x, Func<TPlace, double> y,
        Func<TPlace, double> z = null, [CallerLineNumber] int line = 0, [CallerFilePath] string file = null) where TPath : IEnumerable<TPlace>
    {
        Func<TPlace, Point> pointOf = place => new Point(x(place), y(place), z == null ? (double?)null : z(place));
        return (start, goal) =>
        {
            var search = new Search(this, "", null, 0);
            if (!StartQuietly(search, start, goal, pointOf, line, file)) return find(start, goal);
            TPath path;
            try { path = find(start, goal); }
            catch (Exception error)
            {
                search.EndQuietly(null, pointOf, error is OperationCanceledException ? "canceled" : "threw");
                throw;
            }
            search.EndQuietly(path, pointOf, "no-path");
            return path;
        };
    }

    /// <summary>Records a path that an engine found out of sight, so it has no time. The status "partial" says that it ends short of the goal.</summary>
    public void Result(Point start, Point goal, IEnumerable<Point> path, object agent = null, string status = null)
    {
        Start(new Search(this, "", agent, 0) { startPoint = start, goalPoint = goal }, 0, null).EndUntimed(path, status);
    }

    /// <summary>Where an agent is, once a frame. It writes only if the agent has moved a fifth of a cell, and once in 60 frames.</summary>
    public void Position(long agent, double x, double y, double? z = null) { Report(new AgentId { number = agent }, new Point(x / TileSize, y / TileSize, z)); }

    public void Position(string agent, double x, double y, double? z = null) { Report(new AgentId { name = agent ?? "" }, new Point(x / TileSize, y / TileSize, z)); }

    /// <summary>The agent has stopped following its path on purpose, until its next search.</summary>
    public void Idle(long agent) { Report(new AgentId { number = agent }, null); }

    public void Idle(string agent) { Report(new AgentId { name = agent ?? "" }, null); }

    /// <summary>Answers `pathscope check` until it has no more questions. find gets a map, a start and a goal, and returns a path or null.
    /// map[y][x] is 0 for a wall, and otherwise the cell's cost.</summary>
    public static void AnswerCheck<TCell>(Func<int[][], CheckCell, CheckCell, IEnumerable<TCell>> find, Func<TCell, double> x, Func<TCell, double> y)
    {
        for (string line; (line = Console.ReadLine()) != null;)
        {
            if (!line.Contains("\"map\"")) continue;
            int[][] map = Array.ConvertAll(ListIn(line, "map"), row => Array.ConvertAll(row.ToCharArray(), c => c == '#' ? 0 : c == '.' ? 1 : c - '0'));
            IEnumerable<TCell> path = find(map, new CheckCell(ListIn(line, "start")), new CheckCell(ListIn(line, "goal")));
            var cells = new StringBuilder();
            foreach (TCell cell in path ?? new TCell[0]) AppendItem(cells, Id(new Point(x(cell), y(cell))));
            // The game may have left a line of its own unfinished.
            Console.Write(path == null ? "\n{\"path\":null}\n" : "\n{\"path\":[" + cells + "]}\n");
            Console.Out.Flush();
        }
    }

    public struct CheckCell
    {
        public readonly int X, Y;

        internal CheckCell(string[] numbers) { X = int.Parse(numbers[0], CultureInfo.InvariantCulture); Y = int.Parse(numbers[1], CultureInfo.InvariantCulture); }
    }

    /// <summary>Any thread may begin one. The agent is who asked: a string or an integer.
    /// The search may end within goalRadius of the goal.</summary>
    public Search Begin(int startX, int startY, int goalX, int goalY, string name = "", object agent = null, double goalRadius = 0,
        [CallerLineNumber] int line = 0, [CallerFilePath] string file = null)
    {
        if (graph != null) throw new InvalidOperationException("Call SetMap before Begin, or use BeginOnGraph.");
        return Start(new Search(this, name, agent, goalRadius) { start = Place.Cell(startX, startY), goal = Place.Cell(goalX, goalY) }, line, file);
    }

    /// <summary>A place is a string, an integer or a Point.</summary>
    public Search BeginOnGraph(object start, object goal, string name = "", object agent = null, double goalRadius = 0,
        [CallerLineNumber] int line = 0, [CallerFilePath] string file = null)
    {
        return BeginWithGoals(start, new[] { goal }, name, agent, goalRadius, line, file);
    }

    /// <summary>For a search that may end at any of these places. On a map, they are Points.</summary>
    public Search BeginWithGoals(object start, IEnumerable goals, string name = "", object agent = null, double goalRadius = 0,
        [CallerLineNumber] int line = 0, [CallerFilePath] string file = null)
    {
        var search = new Search(this, name, agent, goalRadius) { startId = Frozen(start), goalIds = new List<object>() };
        foreach (object goal in goals) search.goalIds.Add(Frozen(goal));
        return Start(search, line, file);
    }

    /// <summary>Waits until the searches that have ended are written, as before a phone suspends the game.</summary>
    public void Flush()
    {
        lock (writing)
        {
            bool hasWritten = false;
            while (WriteNext()) hasWritten = true;
            if (hasWritten) writer.Flush();
        }
    }

    /// <summary>Also writes the events of searches that have not ended. Dispose and the program's exit call it.</summary>
    public void FlushRunningSearches()
    {
        lock (gate) foreach (Search search in running) EnqueueEarlyEvents(search, MostEventsAtExit);
        Flush();
    }

    public void Dispose()
    {
        AppDomain.CurrentDomain.ProcessExit -= OnExit;
        AppDomain.CurrentDomain.UnhandledException -= OnExit;
        FlushRunningSearches();
        lock (gate) isDisposed = true;
        Flush();
        writer.Dispose();
    }

    /// <summary>A place of two or three numbers.</summary>
    public struct Point
    {
        internal readonly double x, y;
        internal readonly double? z;

        public Point(double x, double y, double? z = null) { this.x = x; this.y = y; this.z = z; }

        internal bool IsWithin(Point other, double reach)
        {
            double dx = x - other.x, dy = y - other.y, dz = (z ?? 0) - (other.z ?? 0);
            return dx * dx + dy * dy + dz * dz < reach * reach;
        }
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
        /// <summary>The axis that points at the sky: "y" in Unity.</summary>
        public string Up = "z";
        /// <summary>The highest step across which two faces are joined.</summary>
        public double Climb = 0;
        internal readonly StringBuilder nodes = new StringBuilder(), edges = new StringBuilder(), faces = new StringBuilder();

        /// <summary>Faces take the place of nodes and edges: pathscope joins those whose sides meet. The cost is that of a unit of length.</summary>
        public Graph AddFace(double cost, params Point[] corners)
        {
            AppendItem(faces, "{\"cost\":" + Number(cost) + ",\"polygon\":[" + string.Join(",", Array.ConvertAll(corners, corner => Id(corner))) + "]}");
            return this;
        }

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

    public sealed class Search : IDisposable
    {
        internal readonly Rules rules;
        internal readonly string name;
        internal readonly object agent;
        internal long? frame;
        internal readonly double goalRadius;
        // The query is two cells, two points or these ids. A header that only sets the world has none.
        internal Place start, goal;
        internal Point? startPoint, goalPoint;
        internal object startId;
        internal List<object> goalIds;
        internal WorldChange change;
        internal CallSite beginSite, openSite, expandSite, pathSite;
        // It joins the lines to their header, and is 0 for a search that is left out.
        internal int id;
        internal Buffer events, path;
        internal string status;
        internal double? seconds;
        internal long began, expanded;
        internal bool hasResult, keepsEvents, isDropped;
        // These stand for events.items and events.count until the search ends. Later calls go to an array that nobody reads.
        // Another thread may write the events below the count early, so an event is counted only once it is whole.
        internal Event[] items;
        internal volatile int count;
        internal int earlyEvents;

        readonly PathscopeRecorder recorder;
        bool hasEnded;
        static readonly Event[] NoEvents = new Event[0];

        internal Search(PathscopeRecorder recorder, string name, object agent, double goalRadius)
        {
            this.recorder = recorder;
            this.name = name;
            agent = agent ?? nextAgent;
            nextAgent = null;
            this.agent = agent == null ? null : Frozen(agent);
            this.goalRadius = goalRadius;
            rules = new Rules(recorder);
        }

        internal Search(PathscopeRecorder recorder) { rules = new Rules(recorder); }

        // The game's own result matters more than the recording, so this throws nothing.
        internal void EndQuietly<T>(IEnumerable<T> places, Func<T, Point> pointOf, string statusWithoutPath)
        {
            StopClock(0, null);
            try
            {
                if (places == null) status = statusWithoutPath;
                else if (!(places is ICollection || places is ICollection<T>)) status = "canceled";
                else foreach (T place in places) path.Add(pointOf(place));
            }
            catch (Exception)
            {
                path.count = 0;
                status = "canceled";
            }
            try { End(); }
            catch (Exception error) { recorder.Fail(error); }
        }

        internal void EndUntimed(IEnumerable<Point> points, string word)
        {
            foreach (Point point in points) path.Add(point);
            status = word;
            End();
        }

        /// <summary>For a start whose G is 0.</summary>
        public void OpenStart(double h) { OpenStart(0, h); }

        public void OpenStart(double g, double h)
        {
            if (!hasEnded) Add(Kind.Open, startId == null ? start : events.Node(startId), new Place(), g, h, null);
        }

        /// <summary>Tells apart the entries at one place, such as by their time. It holds for the events that follow.</summary>
        public void SetState(object state) { if (!hasEnded) Add(Kind.State, events.Node(state), new Place(), 0, 0, null); }

        public void SetState(long state) { Add(Kind.State, Place.Integer(state), new Place(), 0, 0, null); }

        /// <summary>Says where the next entry to be opened stands on its navmesh face.</summary>
        public void SetPoint(Point point) { if (!hasEnded) Add(Kind.Point, events.Node(point), new Place(), 0, 0, null); }

        /// <summary>H includes any weight.</summary>
        [MethodImpl(Inline)]
        public void Open(int x, int y, int parentX, int parentY, double g, double h,
            [CallerLineNumber] int line = 0, [CallerFilePath] string file = null)
        {
            openSite.Note(line, file);
            int at = count;
            if (at == items.Length) Grow();
            items[at].OpenCell(x, y, parentX, parentY, g, h);
            count = at + 1;
        }

        /// <summary>For a search that keeps a G for each heading: "N", "NE" and so on, as on the screen.</summary>
        public void Open(int x, int y, int parentX, int parentY, double g, double h, string heading,
            [CallerLineNumber] int line = 0, [CallerFilePath] string file = null)
        {
            openSite.Note(line, file);
            Add(Kind.Open, Place.Cell(x, y), Place.Cell(parentX, parentY), g, h, heading);
        }

        public void OpenNode(object id, object parent, double g, double h, [CallerLineNumber] int line = 0, [CallerFilePath] string file = null)
        {
            if (parent != null) openSite.Note(line, file);
            if (!hasEnded) Add(Kind.Open, events.Node(id), parent == null ? new Place() : events.Node(parent), g, h, null);
        }

        /// <summary>Integers are not boxed.</summary>
        public void OpenNode(long id, long parent, double g, double h, [CallerLineNumber] int line = 0, [CallerFilePath] string file = null)
        {
            openSite.Note(line, file);
            Add(Kind.Open, Place.Integer(id), Place.Integer(parent), g, h, null);
        }

        /// <summary>A character is a name, not an integer.</summary>
        public void OpenNode(char id, char parent, double g, double h, [CallerLineNumber] int line = 0, [CallerFilePath] string file = null)
        {
            OpenNode((object)id, parent, g, h, line, file);
        }

        [MethodImpl(Inline)]
        public void Expand(int x, int y, [CallerLineNumber] int line = 0, [CallerFilePath] string file = null)
        {
            expandSite.Note(line, file);
            int at = count;
            if (at == items.Length) Grow();
            items[at].ExpandCell(x, y);
            count = at + 1;
            if ((++expanded & 63) == 0) recorder.Sweep();
        }

        public void Expand(int x, int y, string heading, [CallerLineNumber] int line = 0, [CallerFilePath] string file = null)
        {
            expandSite.Note(line, file);
            Add(Kind.Expand, Place.Cell(x, y), new Place(), 0, 0, heading);
        }

        public void ExpandNode(object id, [CallerLineNumber] int line = 0, [CallerFilePath] string file = null)
        {
            expandSite.Note(line, file);
            if (!hasEnded) Add(Kind.Expand, events.Node(id), new Place(), 0, 0, null);
        }

        public void ExpandNode(long id, [CallerLineNumber] int line = 0, [CallerFilePath] string file = null)
        {
            expandSite.Note(line, file);
            Add(Kind.Expand, Place.Integer(id), new Place(), 0, 0, null);
        }

        public void ExpandNode(char id, [CallerLineNumber] int line = 0, [CallerFilePath] string file = null) { ExpandNode((object)id, line, file); }

        public void PathOfNodes<T>(IEnumerable<T> ids, [CallerLineNumber] int line = 0, [CallerFilePath] string file = null)
        {
            if (!StopClock(line, file)) return;
            foreach (T id in ids) path.Add(path.Node(id));
            End();
        }

        public void Path<T>(IEnumerable<T> cells, Func<T, int> x, Func<T, int> y,
            [CallerLineNumber] int line = 0, [CallerFilePath] string file = null)
        {
            if (!StopClock(line, file)) return;
            foreach (T cell in cells) path.Add(Place.Cell(x(cell), y(cell)));
            End();
        }

        /// <summary>A status such as "budget-spent" says that a path may exist all the same.</summary>
        public void NoPath(string status = "no-path", [CallerLineNumber] int line = 0, [CallerFilePath] string file = null)
        {
            if (!StopClock(line, file)) return;
            this.status = status ?? "";
            End();
        }

        /// <summary>A search that has no result, as when it threw, is written as one that never ended.</summary>
        public void Dispose() { if (!hasEnded) End(false); }

        void Add(Kind kind, Place place, Place parent, double g, double h, string heading)
        {
            if (hasEnded) return;
            if (count == items.Length) Grow();
            items[count] = new Event { kind = kind, place = place, parent = parent, g = g, h = h, heading = heading == null ? -1 : events.Keep(heading) };
            count++;
            if (kind == Kind.Expand && (++expanded & 63) == 0) recorder.Sweep();
        }

        void Grow() { Array.Resize(ref items, Math.Max(256, 2 * count)); }

        bool StopClock(int line, string file)
        {
            pathSite.Note(line, file);
            if (!hasEnded) seconds = SecondsSince(began);
            return !hasEnded;
        }

        void End(bool withResult = true)
        {
            hasEnded = true;
            hasResult = withResult;
            events.items = items;
            events.count = count;
            try { recorder.Submit(this); }
            finally
            {
                items = NoEvents;
                count = 0;
            }
        }
    }

    WorldChange Change { get { return change ?? (change = new WorldChange()); } }

    void SetWorld(double[,] map, string graphJson)
    {
        lock (gate)
        {
            Change.map = map;
            Change.graph = graph = graphJson;
            Change.edits.Clear();
            editedCosts.Clear();
            hasMap = map != null;
        }
    }

    long? CurrentFrame { get { return Frame ?? countedFrame; } }

    // Queues a position, or without one an idle.
    void Report(AgentId agent, Point? at)
    {
        if (at != null && double.IsNaN(0 * (at.Value.x + at.Value.y + (at.Value.z ?? 0)))) return;
        if (WriteLater && !hasTriedThread) StartThread();
        lock (gate)
        {
            if (IsStopped || (at != null && queue.Count > MostQueuedReports)) return;
            Track track;
            if (!tracks.TryGetValue(agent, out track))
            {
                ForgetGoneAgents();
                tracks[agent] = track = new Track { latestFrame = long.MaxValue };
            }
            if (at != null) Move(agent, track, at.Value);
            else if (!track.isIdle) EnqueueReport(agent, CurrentFrame ?? 0, null);
            track.isIdle |= at == null;
            // Writing each line by itself would cost a system call.
            if (hasThread || queue.Count < 64) return;
        }
        try { Flush(); }
        catch (Exception error) { Fail(error); }
    }

    void Move(AgentId agent, Track track, Point at)
    {
        countedFrame = countedFrame ?? 0;
        if (track.latestFrame == countedFrame) countedFrame++;
        if (change != null) EnqueueWorld();
        long frame = CurrentFrame.Value;
        double step = !hasMap ? GraphStep : CellSize == null ? 0.2 : 0.2 * Math.Min(CellSize.Value.x, CellSize.Value.y);
        bool isNew = frame < track.latestFrame;
        if (isNew || at.IsWithin(track.latest, step / 10)) { track.stood = at; track.stoodFrame = frame; }
        track.latest = at;
        track.latestFrame = frame;
        if (!isNew && at.IsWithin(track.written, step) && frame - track.writtenFrame < MostSilentFrames) return;
        // The end of a pause goes first, so that the agent does not seem to creep away.
        if (track.stoodFrame > track.writtenFrame && track.stoodFrame < frame) EnqueueReport(agent, track.stoodFrame, track.stood);
        EnqueueReport(agent, track.writtenFrame = frame, track.written = at);
    }

    void EnqueueReport(AgentId agent, long frame, Point? at) { queue.Enqueue(new Piece { agent = agent, frame = frame, at = at }); }

    // Sends a new map or edits ahead of the next search, so that the replay shows them in their frame.
    void EnqueueWorld()
    {
        if (change == null || IsStopped || (change.map == null && change.graph == null && change.edits.Count == 0)) return;
        var world = new Search(this) { change = change, frame = CurrentFrame };
        // Only a header can hold edges.
        change = change.edges == null ? null : new WorldChange { edges = change.edges };
        world.change.edges = null;
        queuedHeaders++;
        queue.Enqueue(new Piece { search = world, isHeader = true });
    }

    // It looks only when the table has doubled, so that a new agent costs constant time on average.
    void ForgetGoneAgents()
    {
        if (tracks.Count < nextTrackSweep) return;
        foreach (AgentId agent in new List<AgentId>(tracks.Keys))
            if (Math.Abs((double)tracks[agent].latestFrame - (CurrentFrame ?? 0)) > MostSilentFrames) tracks.Remove(agent);
        nextTrackSweep = 2 * tracks.Count + 64;
    }

    // Ends the recording.
    void Fail(Exception error)
    {
        lock (gate)
        {
            WriteError = error;
            queue.Clear();
        }
    }

    bool IsStopped { get { return isDisposed || WriteError != null; } }

    Search Start(Search search, int line, string file)
    {
        search.beginSite.Note(line, file);
        if (WriteLater && !hasTriedThread) StartThread();
        lock (gate)
        {
            search.events = eventBuffers.Take();
            search.path = pathBuffers.Take();
            search.items = search.events.items;
            search.frame = CurrentFrame;
            search.began = Stopwatch.GetTimestamp();
            bool isLeftOut = IsStopped || (hasThread && queuedHeaders >= Math.Max(1, MaxQueuedSearches));
            Track track;
            if (tracks.Count > 0 && search.agent != null && tracks.TryGetValue(AgentId.Of(search.agent), out track))
            {
                // If the trace lacks this path, the agent must not be judged by its last one.
                if (isLeftOut && !IsStopped && !track.isIdle) EnqueueReport(AgentId.Of(search.agent), search.frame ?? 0, null);
                track.isIdle = isLeftOut;
            }
            if (isLeftOut)
            {
                // One of the headers that wait will count it.
                droppedSearches++;
                return search;
            }
            search.id = freeIds.Count > 0 ? freeIds.Pop() : ++lastId;
            search.change = change;
            change = null;
            running.Add(search);
            queuedHeaders++;
            queue.Enqueue(new Piece { search = search, isHeader = true });
        }
        if (hasThread) return search;
        Sweep();
        WriteNow();
        search.began = Stopwatch.GetTimestamp();
        return search;
    }

    // A query that cannot be read, such as a null goal, is left out.
    bool StartQuietly<T>(Search search, T start, T goal, Func<T, Point> pointOf, int line, string file)
    {
        try
        {
            search.startPoint = pointOf(start);
            search.goalPoint = pointOf(goal);
            Start(search, line, file);
            return true;
        }
        catch (Exception error)
        {
            if (search.goalPoint != null) Fail(error);
            return false;
        }
    }

    void Submit(Search search)
    {
        var piece = new Piece { search = search, isEnd = true, items = search.events.items };
        lock (gate)
        {
            running.Remove(search);
            if (search.id == 0 || IsStopped)
            {
                Recycle(search);
                return;
            }
            bool isSampled = SampleEvery > 0 && endedSearches++ % SampleEvery == 0;
            bool isWanted = !Summary || isSampled || search.path.count == 0 || search.seconds > SlowSeconds;
            // A search that is over the limit by itself is kept if no other events wait.
            bool isBehind = hasThread && queuedEvents > 0 && queuedEvents + search.events.count > MaxQueuedEvents;
            // Once some events are in the file, the rest must follow.
            search.keepsEvents = (isWanted && !isBehind) || search.earlyEvents > 0;
            search.isDropped = isWanted && !search.keepsEvents;
            piece.from = search.earlyEvents;
            piece.to = search.keepsEvents ? search.events.count : 0;
            if (hasThread)
            {
                if (!search.keepsEvents) ReleaseEvents(search);
                Enqueue(piece);
                return;
            }
        }
        // Each thread formats its own search, so that only the writing takes turns.
        piece.lines = search.events.text;
        piece.lines.AddBody(piece);
        lock (gate) Enqueue(piece);
        WriteNow();
    }

    void Enqueue(Piece piece)
    {
        queuedEvents += piece.to - piece.from;
        queue.Enqueue(piece);
        if (piece.isEnd) freeIds.Push(piece.search.id);
    }

    void EnqueueEarlyEvents(Search search, int limit)
    {
        int count = Math.Min(search.count, limit);
        if (count <= search.earlyEvents || IsStopped) return;
        Enqueue(new Piece { search = search, items = search.items, from = search.earlyEvents, to = count });
        search.earlyEvents = count;
    }

    // Writes the events of searches that have run for long, whether they hang or their caller has thrown.
    void Sweep()
    {
        if (SecondsSince(lastSweep) < SweepSeconds) return;
        lock (gate)
        {
            lastSweep = Stopwatch.GetTimestamp();
            foreach (Search search in running)
                if (SecondsSince(search.began) > LongSeconds) EnqueueEarlyEvents(search, MostEarlyEvents);
            running.RemoveAll(search => SecondsSince(search.began) > ForgottenSeconds);
        }
        if (!hasThread) WriteNow();
    }

    void ReleaseEvents(Search search)
    {
        if (search.events != null) eventBuffers.Return(search.events, MaxQueuedEvents);
        search.events = null;
    }

    void Recycle(Search search)
    {
        ReleaseEvents(search);
        pathBuffers.Return(search.path, MaxQueuedEvents);
        search.path = null;
    }

    // Until the thread says that it runs, everything is written at once. So nothing is lost where it never does.
    void StartThread()
    {
        lock (writing)
        {
            if (hasTriedThread) return;
            hasTriedThread = true;
        }
#if !UNITY_WEBGL || UNITY_EDITOR
        try { new Thread(WriteUntilStopped) { IsBackground = true, Name = "pathscope recorder" }.Start(); }
        catch (SystemException) { return; }
        for (long began = Stopwatch.GetTimestamp(); !hasThread && SecondsSince(began) < 1;) Thread.Sleep(0);
#endif
    }

    // The thread polls, which spares each search the system call that would wake it.
    void WriteUntilStopped()
    {
        hasThread = true;
        while (true)
        {
            Sweep();
            WriteNow();
            Thread.Sleep(5);
            lock (gate) if (IsStopped) return;
        }
    }

    // Under WriteLater an error ends the recording, and never reaches the game.
    void WriteNow()
    {
        try { Flush(); }
        catch (Exception error)
        {
            if (!hasTriedThread) throw;
            Fail(error);
        }
    }

    void OnExit(object sender, EventArgs reason)
    {
        // The game may have closed the writer already, and its own exit matters more.
        try { FlushRunningSearches(); }
        catch (Exception error) { WriteError = error; }
    }

    // Returns false if the queue is empty.
    bool WriteNext()
    {
        Piece piece;
        long dropped = 0;
        lock (gate)
        {
            if (queue.Count == 0) return false;
            piece = queue.Dequeue();
            if (piece.isHeader)
            {
                queuedHeaders--;
                if (piece.search.id != 0) dropped = droppedSearches;
                droppedSearches -= dropped;
            }
        }
        text.length = 0;
        if (piece.search == null) text.AddReport(piece);
        else if (piece.isHeader) FormatHeader(piece.search, dropped);
        else if (piece.lines == null) text.AddBody(piece);
        Text lines = piece.lines ?? text;
        // A game's own writer may take nothing but strings.
        if (writer is StreamWriter) writer.Write(lines.chars, 0, lines.length);
        else writer.Write(lines.ToString());
        lock (gate)
        {
            queuedEvents -= piece.to - piece.from;
            if (piece.isEnd) Recycle(piece.search);
        }
        return true;
    }

    void FormatHeader(Search search, long dropped)
    {
        if (search.id == 0 && search.change.map == null && search.change.graph == null)
        {
            search.change.AddTo(text.Add("{\"frame\":").AddInteger(search.frame.Value));
            text.EndLine(search);
            return;
        }
        text.Add(hasHeaderInFile ? "{\"pathscope_trace\":3" : "{\"pathscope_trace\":3,\"new_run\":true");
        hasHeaderInFile = true;
        if (dropped > 0) text.Add(",\"dropped_searches\":").AddInteger(dropped);
        text.AddQuery(search);
        if (search.beginSite.line != 0) text.Add(",\"source\":{\"begin\":").AddSite(search.beginSite).Add("}");
        search.rules.AddTo(text);
        // Units hold until they are replaced.
        hasUnitsInFile |= search.rules.cellSize != null || search.rules.worldOrigin != null;
        if (hasUnitsInFile)
            text.Add(",\"cell_size\":").AddPoint(search.rules.cellSize ?? new Point(1, 1))
                .Add(",\"world_origin\":").AddPoint(search.rules.worldOrigin ?? new Point(0, 0));
        if (search.change != null) search.change.AddTo(text);
        text.EndLine(search);
    }

    // A part of a search that waits to be written: its header, or some of its events and perhaps its result.
    // Without a search it is an agent's position, or else its idle.
    internal struct Piece
    {
        public AgentId agent;
        public long frame;
        public Point? at;
        public Search search;
        public bool isHeader, isEnd;
        public Event[] items;
        public int from, to;
        // The text, if the search's own thread has formatted it.
        public Text lines;
    }

    // A name, or else a number, which is not boxed.
    internal struct AgentId : IEquatable<AgentId>
    {
        public string name;
        public long number;

        public static AgentId Of(object id)
        {
            if (id is string || id is Point) return new AgentId { name = id.ToString() };
            return new AgentId { number = id is ulong ? unchecked((long)(ulong)id) : Convert.ToInt64(id, CultureInfo.InvariantCulture) };
        }

        public bool Equals(AgentId other) { return number == other.number && name == other.name; }

        public override int GetHashCode() { return name == null ? number.GetHashCode() : name.GetHashCode(); }
    }

    // An agent's last position in the file, its latest report, and the last in which it stood.
    sealed class Track
    {
        public Point written, latest, stood;
        public long writtenFrame, latestFrame, stoodFrame;
        public bool isIdle;
    }

    // Where the game first made one kind of call. A compiler older than C# 5 leaves the line 0.
    internal struct CallSite
    {
        public int line;
        public string file;

        [MethodImpl(Inline)]
        public void Note(int callerLine, string callerFile)
        {
            if (line != 0) return;
            line = callerLine;
            file = callerFile;
        }
    }

    // The settings as they were when a search began.
    internal struct Rules
    {
        readonly string cornerCutting, hex, terrainRule, origin, algorithm, stop;
        readonly double? straight, diagonal, turnCost;
        readonly double weight;
        readonly int? moves;
        readonly int offsetX, offsetY, agentSize;
        public readonly Point? cellSize, worldOrigin;

        public Rules(PathscopeRecorder from)
        {
            cornerCutting = from.CornerCutting; hex = from.Hex; terrainRule = from.TerrainRule;
            origin = from.Origin; algorithm = from.Algorithm; stop = from.Stop;
            straight = from.StraightCost; diagonal = from.DiagonalCost; weight = from.Weight; turnCost = from.TurnCost;
            moves = from.Moves; offsetX = from.OffsetX; offsetY = from.OffsetY; agentSize = from.AgentSize;
            cellSize = from.CellSize; worldOrigin = from.WorldOrigin;
        }

        public void AddTo(Text text)
        {
            if (moves != null) text.Add(",\"moves\":").AddInteger(moves.Value);
            if (cornerCutting != null) text.Add(",\"corner_cutting\":").AddId(cornerCutting);
            bool hasNoDiagonals = moves == 4 || (hex ?? "none") != "none";
            if (straight != null && (diagonal != null || hasNoDiagonals))
                text.Add(",\"costs\":[").AddNumber(straight.Value).Add(",").AddNumber(diagonal ?? straight.Value).Add("]");
            if (hex != null) text.Add(",\"hex\":").AddId(hex);
            if (terrainRule != null) text.Add(",\"terrain_rule\":").AddId(terrainRule);
            if (turnCost != null) text.Add(",\"turn_cost\":").AddNumber(turnCost.Value);
            if (origin != "top-left") text.Add(",\"origin\":").AddId(origin);
            if (offsetX != 0 || offsetY != 0) text.Add(",\"offset\":").AddPoint(new Point(offsetX, offsetY));
            if (algorithm != "astar") text.Add(",\"algorithm\":").AddId(algorithm);
            if (agentSize != 1) text.Add(",\"agent_size\":").AddInteger(agentSize);
            if (weight != 1) text.Add(",\"weight\":").AddNumber(weight);
            if (stop != "expanded") text.Add(",\"stop\":").AddId(stop);
        }
    }

    // What has happened to the world between one header and the next.
    internal sealed class WorldChange
    {
        public double[,] map;
        public string graph, edges;
        public readonly Dictionary<long, double> edits = new Dictionary<long, double>();

        public void AddTo(Text text)
        {
            if (graph != null) text.Add(",\"graph\":").Add(graph);
            if (map != null)
            {
                text.Add(",\"map\":[");
                for (int row = 0; row < map.GetLength(0); row++)
                {
                    text.Add(row == 0 ? "[" : ",[");
                    for (int x = 0; x < map.GetLength(1); x++) text.Add(x == 0 ? "" : ",").AddNumber(map[row, x]);
                    text.Add("]");
                }
                text.Add("]");
            }
            string before = ",\"edits\":[[";
            foreach (KeyValuePair<long, double> edit in edits)
            {
                Place cell = Place.Integer(edit.Key);
                text.Add(before).AddInteger(cell.x).Add(",").AddInteger(cell.y).Add(",").AddNumber(edit.Value);
                before = "],[";
            }
            if (edits.Count > 0) text.Add("]]");
            if (edges != null) text.Add(",\"edges\":[").Add(edges).Add("]");
        }
    }

    // The first two kinds are the usual ones, which set no forms and no heading. The last two describe later events.
    internal enum Kind { OpenCell, ExpandCell, Open, Expand, State, Point }

    internal enum Form { None, Cell, Integer, Name, FlatPoint, Point }

    // A cell, the halves of an integer id, or the index of an id among a buffer's names. A point of a path has its x and y
    // in the event's G and H, and the bits of its z here.
    internal struct Place
    {
        public int x, y;
        public Form form;

        public static Place Cell(int x, int y) { return new Place { form = Form.Cell, x = x, y = y }; }

        public static Place Integer(long id) { return new Place { form = Form.Integer, x = (int)(id >> 32), y = unchecked((int)id) }; }

        public long Packed { get { return (long)x << 32 | unchecked((uint)y); } }
    }

    internal struct Event
    {
        public Kind kind;
        public Place place, parent;
        public int heading;
        public double g, h;

        [MethodImpl(Inline)]
        public void OpenCell(int x, int y, int parentX, int parentY, double cost, double estimate)
        {
            kind = Kind.OpenCell;
            place.x = x; place.y = y;
            parent.x = parentX; parent.y = parentY;
            g = cost; h = estimate;
        }

        [MethodImpl(Inline)]
        public void ExpandCell(int x, int y)
        {
            kind = Kind.ExpandCell;
            place.x = x; place.y = y;
        }
    }

    // The events of a search, or the places of its path.
    internal sealed class Buffer
    {
        public Event[] items = new Event[16];
        public int count;
        public readonly List<object> names = new List<object>();
        public readonly Text text = new Text();

        public int Keep(object name)
        {
            names.Add(name);
            return names.Count - 1;
        }

        public Place Node(object id) { return new Place { form = Form.Name, x = Keep(Frozen(id)) }; }

        public void Add(Place place)
        {
            if (count == items.Length) Array.Resize(ref items, 2 * count);
            items[count++].place = place;
        }

        public void Add(Point point)
        {
            Place place = Place.Integer(BitConverter.DoubleToInt64Bits(point.z ?? 0));
            place.form = point.z == null ? Form.FlatPoint : Form.Point;
            Add(place);
            items[count - 1].g = point.x;
            items[count - 1].h = point.y;
        }
    }

    sealed class Pool
    {
        readonly Stack<Buffer> buffers = new Stack<Buffer>();
        long capacity;

        public Buffer Take()
        {
            if (buffers.Count == 0) return new Buffer();
            capacity -= buffers.Peek().items.Length;
            return buffers.Pop();
        }

        public void Return(Buffer buffer, long maxQueuedEvents)
        {
            if (capacity > 2 * maxQueuedEvents) return;
            buffer.count = buffer.text.length = 0;
            buffer.names.Clear();
            capacity += buffer.items.Length;
            buffers.Push(buffer);
        }
    }

    // Builds JSON without making strings, since garbage on any thread can pause the game.
    internal sealed class Text
    {
        public char[] chars = new char[0];
        public int length;

        public void AddQuery(Search search)
        {
            if (!string.IsNullOrEmpty(search.name)) Add(",\"name\":").AddQuoted(search.name);
            if (search.frame != null) Add(",\"frame\":").AddInteger(search.frame.Value);
            if (search.agent != null) Add(",\"agent\":").AddId(search.agent);
            if (search.goalRadius > 0) Add(",\"goal_radius\":").AddNumber(search.goalRadius);
            if (search.id == 0) return;
            if (search.startPoint != null)
            {
                Add(",\"start\":").AddPoint(search.startPoint.Value).Add(",\"goal\":").AddPoint(search.goalPoint.Value);
                return;
            }
            if (search.startId == null)
            {
                Add(",\"start\":").AddPlace(search.start, null).Add(",\"goal\":").AddPlace(search.goal, null);
                return;
            }
            bool isList = search.goalIds.Count != 1;
            Add(",\"start\":").AddId(search.startId).Add(isList ? ",\"goals\":[" : ",\"goal\":");
            for (int i = 0; i < search.goalIds.Count; i++) Add(i == 0 ? "" : ",").AddId(search.goalIds[i]);
            if (isList) Add("]");
        }

        public void AddBody(Piece piece)
        {
            Search search = piece.search;
            Place state = new Place(), point = new Place();
            for (int i = 0; i < piece.to; i++)
            {
                Kind kind = piece.items[i].kind;
                if (kind == Kind.State) state = piece.items[i].place;
                if (kind == Kind.Point) point = piece.items[i].place;
                bool opens = kind == Kind.OpenCell || kind == Kind.Open;
                if (i >= piece.from && kind != Kind.State && kind != Kind.Point)
                {
                    AddEvent(piece.items[i], search.events);
                    if (state.form != Form.None) Add(",\"state\":").AddPlace(state, search.events);
                    if (point.form != Form.None && opens) Add(",\"point\":").AddPlace(point, search.events);
                    EndLine(search);
                }
                if (opens) point = new Place();
            }
            if (piece.isEnd && search.hasResult) AddResult(search);
        }

        public void EndLine(Search search) { (search.id == 0 ? this : Add(",\"search\":").AddInteger(search.id)).Add("}\n"); }

        public void AddReport(Piece piece)
        {
            Add("{\"frame\":").AddInteger(piece.frame).Add(",\"agent\":");
            if (piece.agent.name == null) AddInteger(piece.agent.number);
            else AddQuoted(piece.agent.name);
            if (piece.at == null) Add(",\"idle\":true}\n");
            else Add(",\"at\":").AddPoint(Rounded(piece.at.Value)).Add("}\n");
        }

        // Three decimals are enough for a position, and rounding down never leaves a cell.
        static double Rounded(double value) { return Math.Floor(value * 1000 + 1e-4) / 1000; }

        static Point Rounded(Point at) { return new Point(Rounded(at.x), Rounded(at.y), at.z == null ? (double?)null : Rounded(at.z.Value)); }

        void AddPathPlace(Event item, Buffer path)
        {
            if (item.place.form < Form.FlatPoint) AddPlace(item.place, path);
            else AddPoint(new Point(item.g, item.h, item.place.form == Form.Point ? BitConverter.Int64BitsToDouble(item.place.Packed) : (double?)null));
        }

        void AddResult(Search search)
        {
            bool hasPath = search.status == null || search.path.count > 0;
            Add(hasPath ? "{\"path\":[" : "{\"path\":null");
            for (int i = 0; i < search.path.count; i++) Add(i == 0 ? "" : ",").AddPathPlace(search.path.items[i], search.path);
            if (hasPath) Add("]");
            if (search.status != null) Add(",\"status\":").AddQuoted(search.status);
            // A search that reports no events has an unknown count, which is not 0.
            if (!search.keepsEvents && search.expanded > 0) Add(",\"expanded\":").AddInteger(search.expanded);
            if (search.isDropped) Add(",\"dropped\":true");
            if (search.pathSite.line != 0)
            {
                Add(",\"source\":{");
                if (search.openSite.line != 0) Add("\"open\":").AddSite(search.openSite).Add(",");
                if (search.expandSite.line != 0) Add("\"expand\":").AddSite(search.expandSite).Add(",");
                Add("\"path\":").AddSite(search.pathSite).Add("}");
            }
            if (search.seconds != null) Add(",\"seconds\":").AddNumber(search.seconds.Value);
            EndLine(search);
        }

        void AddEvent(Event line, Buffer buffer)
        {
            bool isUsual = line.kind == Kind.OpenCell || line.kind == Kind.ExpandCell;
            if (isUsual) line.place.form = line.parent.form = Form.Cell;
            if (line.kind == Kind.ExpandCell || line.kind == Kind.Expand) Add("{\"expand\":").AddPlace(line.place, buffer);
            else Add("{\"open\":").AddPlace(line.place, buffer).Add(",\"parent\":").AddPlace(line.parent, buffer)
                .Add(",\"g\":").AddNumber(line.g).Add(",\"h\":").AddNumber(line.h);
            if (!isUsual && line.heading >= 0) Add(",\"heading\":").AddId(buffer.names[line.heading]);
        }

        Text AddPlace(Place place, Buffer buffer)
        {
            if (place.form == Form.Cell) return Add("[").AddInteger(place.x).Add(",").AddInteger(place.y).Add("]");
            if (place.form == Form.Integer) return AddInteger(place.Packed);
            return place.form == Form.Name ? AddId(buffer.names[place.x]) : Add("null");
        }

        public Text AddPoint(Point point)
        {
            Add("[").AddNumber(point.x).Add(",").AddNumber(point.y);
            return (point.z == null ? this : Add(",").AddNumber(point.z.Value)).Add("]");
        }

        public Text AddId(object id)
        {
            if (id is Point) return AddPoint((Point)id);
            if (id is ulong) return AddDigits((ulong)id, 1);
            return id is string ? AddQuoted((string)id) : AddInteger(Convert.ToInt64(id, CultureInfo.InvariantCulture));
        }

        // The folders are left out, since a trace gets shared.
        public Text AddSite(CallSite site)
        {
            string file = site.file ?? "";
            int name = Math.Max(file.LastIndexOf('/'), file.LastIndexOf('\\')) + 1;
            return Add("\"").AddEscaped(file, name).Add(":").AddInteger(site.line).Add("\"");
        }

        Text AddQuoted(string words) { return Add("\"").AddEscaped(words ?? "", 0).Add("\""); }

        Text AddEscaped(string words, int from)
        {
            for (int i = from; i < words.Length; i++)
            {
                char c = words[i];
                Reserve(1);
                if (c < ' ' || c == '"' || c == '\\' || char.IsSurrogate(c)) Add("\\u").Add(((int)c).ToString("x4"));
                else chars[length++] = c;
            }
            return this;
        }

        // Writes up to 15 digits where they give the same number back, and otherwise 17.
        public Text AddNumber(double value)
        {
            // JSON has no infinity or NaN, so they are written as text.
            if (double.IsNaN(value) || double.IsInfinity(value)) return AddQuoted(value.ToString(CultureInfo.InvariantCulture));
            double size = Math.Abs(value);
            if (size < 1e15 && value == (long)value) return AddInteger((long)value);
            if (size < 1e-6 || size >= 1e14) return Add(value.ToString("R", CultureInfo.InvariantCulture));
            int decimals = 0;
            double scale = 1;
            for (; size * scale < 1e14; scale *= 10) decimals++;
            if (Math.Round(size * scale) / scale != size)
            {
                decimals += 2;
                scale *= 100;
            }
            ulong whole = (ulong)(long)size, fraction = (ulong)(long)Math.Round((size - whole) * scale);
            for (; decimals > 1 && fraction % 10 == 0; fraction /= 10) decimals--;
            return Add(value < 0 ? "-" : "").AddDigits(whole, 1).Add(".").AddDigits(fraction, decimals);
        }

        public Text AddInteger(long value) { return value < 0 ? Add("-").AddDigits(unchecked((ulong)-value), 1) : AddDigits((ulong)value, 1); }

        Text AddDigits(ulong value, int atLeast)
        {
            Reserve(24);
            int first = length;
            for (; value > 0 || length - first < atLeast; value /= 10) chars[length++] = (char)('0' + value % 10);
            for (int last = length - 1; first < last; first++, last--)
            {
                char digit = chars[first];
                chars[first] = chars[last];
                chars[last] = digit;
            }
            return this;
        }

        public Text Add(string piece)
        {
            Reserve(piece.Length);
            for (int i = 0; i < piece.Length; i++) chars[length++] = piece[i];
            return this;
        }

        public override string ToString() { return new string(chars, 0, length); }

        void Reserve(int more) { if (length + more > chars.Length) Array.Resize(ref chars, 2 * (length + more)); }
    }

    // Any other kind of id becomes text at once, as it may change before it is written.
    static object Frozen(object id)
    {
        bool isKept = id is string || id is Point || id is int || id is long || id is uint || id is ulong || id is short || id is ushort;
        return isKept ? id : Convert.ToString(id, CultureInfo.InvariantCulture) ?? "";
    }

    static double SecondsSince(long timestamp) { return (Stopwatch.GetTimestamp() - timestamp) / (double)Stopwatch.Frequency; }

    static string Number(double value) { return new Text().AddNumber(value).ToString(); }

    // The items of a list of numbers or of plain words, in a line of JSON.
    static string[] ListIn(string line, string key)
    {
        int first = line.IndexOf('[', line.IndexOf("\"" + key + "\"", StringComparison.Ordinal)) + 1;
        return line.Substring(first, line.IndexOf(']', first) - first).Split(new[] { ',', ' ', '"' }, StringSplitOptions.RemoveEmptyEntries);
    }

    static string Cell(int x, int y) { return "[" + Number(x) + "," + Number(y) + "]"; }

    static string Id(object id) { return new Text().AddId(Frozen(id)).ToString(); }

    static void AppendItem(StringBuilder list, string item) { list.Append(list.Length == 0 ? "" : ",").Append(item); }
}

// .NET has these from version 4.5 on.
#if NET_2_0 || NET_2_0_SUBSET || NET35 || NET40
namespace System.Runtime.CompilerServices
{
    sealed class CallerLineNumberAttribute : Attribute { }
    sealed class CallerFilePathAttribute : Attribute { }
}
#endif
