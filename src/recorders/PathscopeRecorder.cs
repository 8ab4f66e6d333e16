// Writes your own search as a trace for pathscope. Drop this file into a project; it needs no engine.
//
//     var recorder = new PathscopeRecorder(Path.Combine(Application.persistentDataPath, "searches.jsonl")) {
//         Origin = "bottom-left", WriteLater = true, Summary = true };
//     recorder.SetMap(width, height, (x, y) => grid[x, y].walkable ? 1 : 0);
//
//     recorder.Frame = Time.frameCount;             // in each frame
//     recorder.Edit(door.x, door.y, 0);             // when a cell changes
//
//     var search = recorder.Begin(start.x, start.y, goal.x, goal.y, agent: unit.id);
//     search.OpenStart(h);
//     search.Expand(x, y);                          // for each cell taken
//     search.Open(x, y, parentX, parentY, g, h);    // whenever a cell gets a G
//     search.Path(cells, c => c.x, c => c.y);       // from start to goal; or search.NoPath()
//
//     recorder.Dispose();                           // in OnDestroy; it writes what is still queued
//
// On a graph, call SetGraph and BeginOnGraph, and then the methods with Node in their names.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Runtime.CompilerServices;
using System.Text;
using System.Threading;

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

    /// <summary>The game's frame number, for the searches that begin from now on.</summary>
    public long? Frame = null;
    /// <summary>Keeps the events only of searches that fail, take over SlowSeconds or are sampled.</summary>
    public bool Summary = false;
    public double SlowSeconds = 0.002;
    /// <summary>A summary keeps the events of every Nth search. 0 samples none.</summary>
    public int SampleEvery = 100;
    /// <summary>Formats and writes on a thread of the recorder's own. Set it before the first search.</summary>
    public bool WriteLater = false;
    /// <summary>Past the first limit, WriteLater drops a search's events, and past the second the whole search.</summary>
    public int MaxQueuedEvents = 500000, MaxQueuedSearches = 10000;
    /// <summary>What ended the thread of WriteLater, such as a full disk, or null.</summary>
    public Exception WriteError { get; private set; }

    // This is MethodImplOptions.AggressiveInlining, which .NET 3.5 has no name for.
    const MethodImplOptions Inline = (MethodImplOptions)256;

    // The gate guards the next fields. Nothing is formatted or written while it is held.
    readonly object gate = new object();
    readonly Queue<Search> queue = new Queue<Search>();
    readonly Pool eventBuffers = new Pool(), pathBuffers = new Pool();
    Ground ground;
    string edges = "";
    bool declaresRules, isWriting, isDisposed;
    long queuedEvents, droppedSearches, endedSearches;
    Thread thread;

    // Only the thread that set isWriting uses the next fields.
    readonly TextWriter writer;
    readonly Text text = new Text();
    Ground groundInFile;
    string edgesInFile = "";

    public PathscopeRecorder(string path)
        : this(new StreamWriter(new FileStream(path, FileMode.Create, FileAccess.Write, FileShare.ReadWrite), new UTF8Encoding(false))) { }

    public PathscopeRecorder(TextWriter writer) { this.writer = writer; }

    /// <summary>costAt gives 0 for a wall. The whole map is written after each call, so prefer Edit for a few cells.</summary>
    public void SetMap(int width, int height, Func<int, int, double> costAt) { SetGround(ReadMap(width, height, costAt), true); }

    /// <summary>Leaves the audit to work the rules out from what the search does. Only Origin, the offset and the edges count.</summary>
    public void SetMapWithoutRules(int width, int height, Func<int, int, double> costAt) { SetGround(ReadMap(width, height, costAt), false); }

    /// <summary>Takes the place of the map. Call this again whenever the graph changes.</summary>
    public void SetGraph(Graph graph)
    {
        string json = ",\"graph\":{\"nodes\":[" + graph.nodes + "],\"edges\":[" + graph.edges + "]}";
        Ground last = ground;
        if (last == null || json != last.graph) SetGround(new Ground { graph = json }, true);
    }

    /// <summary>Replaces the thin walls, one-way steps and links. They hold until the next call, on any map.</summary>
    public void SetEdges(Edges list) { edges = list.items.ToString(); }

    /// <summary>Changes one cell for the searches that begin from now on. A cost of 0 is a wall.</summary>
    public void Edit(int x, int y, double cost)
    {
        lock (gate)
        {
            if (ground == null || ground.graph != null) throw new InvalidOperationException("Call SetMap before Edit.");
            ground.Edit(x, y, cost);
        }
    }

    /// <summary>Any thread may begin one, and it is written whole. The agent is who asked: a string or an integer.</summary>
    public Search Begin(int startX, int startY, int goalX, int goalY, string name = "", object agent = null)
    {
        if (ground == null || ground.graph != null) throw new InvalidOperationException("Call SetMap before Begin.");
        var search = new Search(this, name, agent);
        search.Begin(Place.Cell(startX, startY), Place.Cell(goalX, goalY));
        return search;
    }

    /// <summary>An id is a string or an integer.</summary>
    public Search BeginOnGraph(object start, object goal, string name = "", object agent = null)
    {
        if (ground == null || ground.graph == null) throw new InvalidOperationException("Call SetGraph before BeginOnGraph.");
        var search = new Search(this, name, agent);
        search.Begin(search.events.Node(start), search.events.Node(goal));
        return search;
    }

    /// <summary>Waits until the searches that have ended are written, as before a phone suspends the game.</summary>
    public void Flush()
    {
        while (true)
        {
            WriteQueue();
            lock (gate) if (!isWriting && queue.Count == 0) return;
            Thread.Sleep(1);
        }
    }

    public void Dispose()
    {
        lock (gate) isDisposed = true;
        Flush();
        writer.Dispose();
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
        internal readonly Ground ground;
        internal readonly Change change;
        internal readonly Rules rules;
        internal readonly string name, edges;
        internal readonly object agent;
        internal readonly long? frame;
        internal Buffer events, path;
        internal Place start, goal;
        internal string status;
        internal double seconds;
        internal long expanded;
        internal bool keepsEvents, isDropped;

        readonly PathscopeRecorder recorder;
        // These stand for events.items and events.count until the search ends. Later calls go to an array that nobody reads.
        Event[] items;
        int count;
        long began;
        bool hasEnded;
        static readonly Event[] NoEvents = new Event[0];

        internal Search(PathscopeRecorder recorder, string name, object agent)
        {
            this.recorder = recorder;
            this.name = name;
            this.agent = agent == null ? null : Frozen(agent);
            frame = recorder.Frame;
            lock (recorder.gate)
            {
                rules = new Rules(recorder);
                ground = recorder.ground;
                change = ground.latest;
                edges = recorder.edges;
                events = recorder.eventBuffers.Take();
                path = recorder.pathBuffers.Take();
            }
            items = events.items;
        }

        internal void Begin(Place from, Place to)
        {
            start = from;
            goal = to;
            began = Stopwatch.GetTimestamp();
        }

        public void OpenStart(double h) { Add(Kind.Open, start, new Place(), 0, h, null); }

        /// <summary>H includes any weight.</summary>
        [MethodImpl(Inline)]
        public void Open(int x, int y, int parentX, int parentY, double g, double h)
        {
            if (count == items.Length) Grow();
            items[count++].OpenCell(x, y, parentX, parentY, g, h);
        }

        /// <summary>For a search that keeps a G for each heading: "N", "NE" and so on, as on the screen.</summary>
        public void Open(int x, int y, int parentX, int parentY, double g, double h, string heading)
        {
            Add(Kind.Open, Place.Cell(x, y), Place.Cell(parentX, parentY), g, h, heading);
        }

        public void OpenNode(object id, object parent, double g, double h)
        {
            if (!hasEnded) Add(Kind.Open, events.Node(id), parent == null ? new Place() : events.Node(parent), g, h, null);
        }

        /// <summary>Integers are not boxed.</summary>
        public void OpenNode(long id, long parent, double g, double h) { Add(Kind.Open, Place.Integer(id), Place.Integer(parent), g, h, null); }

        /// <summary>A character is a name, not an integer.</summary>
        public void OpenNode(char id, char parent, double g, double h) { OpenNode((object)id, parent, g, h); }

        [MethodImpl(Inline)]
        public void Expand(int x, int y)
        {
            if (count == items.Length) Grow();
            items[count++].ExpandCell(x, y);
            expanded++;
        }

        public void Expand(int x, int y, string heading) { Add(Kind.Expand, Place.Cell(x, y), new Place(), 0, 0, heading); }

        public void ExpandNode(object id) { if (!hasEnded) Add(Kind.Expand, events.Node(id), new Place(), 0, 0, null); }

        public void ExpandNode(long id) { Add(Kind.Expand, Place.Integer(id), new Place(), 0, 0, null); }

        public void ExpandNode(char id) { ExpandNode((object)id); }

        public void PathOfNodes<T>(IEnumerable<T> ids)
        {
            if (!StopClock()) return;
            foreach (T id in ids) path.Add(path.Node(id));
            End();
        }

        public void Path<T>(IEnumerable<T> cells, Func<T, int> x, Func<T, int> y)
        {
            if (!StopClock()) return;
            foreach (T cell in cells) path.Add(Place.Cell(x(cell), y(cell)));
            End();
        }

        /// <summary>A status such as "budget-spent" says that a path may exist all the same.</summary>
        public void NoPath(string status = "no-path")
        {
            if (!StopClock()) return;
            this.status = status ?? "";
            End();
        }

        void Add(Kind kind, Place place, Place parent, double g, double h, string heading)
        {
            if (hasEnded) return;
            if (count == items.Length) Grow();
            if (kind == Kind.Expand) expanded++;
            items[count++] = new Event { kind = kind, place = place, parent = parent, g = g, h = h, heading = heading == null ? -1 : events.Keep(heading) };
        }

        void Grow() { Array.Resize(ref items, Math.Max(256, 2 * count)); }

        bool StopClock()
        {
            if (!hasEnded) seconds = (Stopwatch.GetTimestamp() - began) / (double)Stopwatch.Frequency;
            return !hasEnded;
        }

        void End()
        {
            events.items = items;
            events.count = count;
            items = NoEvents;
            count = 0;
            hasEnded = true;
            recorder.Submit(this);
        }
    }

    Ground ReadMap(int width, int height, Func<int, int, double> costAt)
    {
        var map = new Ground { width = width, height = height, left = OffsetX, firstY = OffsetY, isUpward = Origin == "bottom-left" };
        map.costs = new double[width * height];
        for (int y = OffsetY; y < OffsetY + height; y++)
            for (int x = OffsetX; x < OffsetX + width; x++) map.costs[map.IndexOf(x, y)] = costAt(x, y);
        map.writtenCosts = (double[])map.costs.Clone();
        return map;
    }

    void SetGround(Ground next, bool withRules)
    {
        next.written = next.latest;
        lock (gate)
        {
            ground = next;
            declaresRules = withRules;
        }
    }

    void Submit(Search search)
    {
        long number = Interlocked.Increment(ref endedSearches) - 1;
        search.keepsEvents = !Summary || search.path.count == 0 || search.seconds > SlowSeconds || (SampleEvery > 0 && number % SampleEvery == 0);
        if (WriteLater)
        {
            lock (gate) EnqueueOrDrop(search);
            return;
        }
        // Each thread formats its own search. If another is writing just now, that one writes this too.
        search.events.text.AddBody(search);
        bool isBehind;
        lock (gate)
        {
            Enqueue(search);
            isBehind = queue.Count > 1 && (queuedEvents > MaxQueuedEvents || queue.Count > MaxQueuedSearches);
        }
        if (isBehind) Flush();
        else WriteQueue();
    }

    void Enqueue(Search search)
    {
        queuedEvents += search.keepsEvents ? search.events.count : 0;
        queue.Enqueue(search);
    }

    void EnqueueOrDrop(Search search)
    {
        if (isDisposed || WriteError != null || queue.Count >= Math.Max(1, MaxQueuedSearches))
        {
            droppedSearches++;
            Recycle(search);
            return;
        }
        // A search that is over the limit by itself is kept if no other events wait.
        search.isDropped = search.keepsEvents && queuedEvents > 0 && queuedEvents + search.events.count > MaxQueuedEvents;
        search.keepsEvents &= !search.isDropped;
        if (!search.keepsEvents)
        {
            search.start = search.path.Adopt(search.start, search.events);
            search.goal = search.path.Adopt(search.goal, search.events);
            eventBuffers.Return(search.events, MaxQueuedEvents);
            search.events = null;
        }
        Enqueue(search);
        if (thread != null) return;
        thread = new Thread(WriteUntilDisposed) { IsBackground = true, Name = "pathscope recorder" };
        thread.Start();
    }

    void Recycle(Search search)
    {
        if (search.events != null) eventBuffers.Return(search.events, MaxQueuedEvents);
        pathBuffers.Return(search.path, MaxQueuedEvents);
        search.events = search.path = null;
    }

    // The thread polls, which spares each search the system call that would wake it.
    void WriteUntilDisposed()
    {
        try
        {
            while (true)
            {
                WriteQueue();
                Thread.Sleep(5);
                lock (gate) if (isDisposed) return;
            }
        }
        catch (Exception error)
        {
            lock (gate)
            {
                WriteError = error;
                queue.Clear();
            }
        }
    }

    // Returns at once if another thread is writing, which goes on until the queue is empty.
    void WriteQueue()
    {
        for (bool isMine = false; ; isMine = true)
        {
            Search search;
            long dropped;
            lock (gate)
            {
                if (isWriting && !isMine) return;
                isWriting = queue.Count > 0;
                if (!isWriting) return;
                search = queue.Dequeue();
                dropped = droppedSearches;
                droppedSearches = 0;
            }
            bool isWritten = false;
            try
            {
                Write(search, dropped);
                isWritten = true;
            }
            finally
            {
                lock (gate)
                {
                    queuedEvents -= search.keepsEvents ? search.events.count : 0;
                    Recycle(search);
                    if (!isWritten) groundInFile = null;
                    isWriting = isWritten;
                }
            }
        }
    }

    void Write(Search search, long dropped)
    {
        text.length = 0;
        text.AddHeader(search);
        if (dropped > 0) text.Add(",\"dropped_searches\":").AddInteger(dropped);
        search.ground.AddTo(text, search.change, search.ground == groundInFile);
        if (search.edges != edgesInFile) text.Add(",\"edges\":[").Add(search.edges).Add("]");
        text.Add("}\n");
        if (search.events != null && search.events.text.length > 0) text.Add(search.events.text);
        else text.AddBody(search);
        // Several recorders may share a writer, and a game's own writer may take nothing but strings.
        lock (writer)
        {
            if (writer is StreamWriter) writer.Write(text.chars, 0, text.length);
            else writer.Write(new string(text.chars, 0, text.length));
            writer.Flush();
        }
        groundInFile = search.ground;
        edgesInFile = search.edges;
    }

    // The settings as they were when a search began.
    internal struct Rules
    {
        public readonly string cornerCutting, hex, terrainRule, origin, algorithm, stop;
        public readonly double straight, diagonal, weight;
        public readonly double? turnCost;
        public readonly int moves, offsetX, offsetY, agentSize;
        public readonly bool areDeclared;

        public Rules(PathscopeRecorder from)
        {
            cornerCutting = from.CornerCutting; hex = from.Hex; terrainRule = from.TerrainRule;
            origin = from.Origin; algorithm = from.Algorithm; stop = from.Stop;
            straight = from.StraightCost; diagonal = from.DiagonalCost; weight = from.Weight; turnCost = from.TurnCost;
            moves = from.Moves; offsetX = from.OffsetX; offsetY = from.OffsetY; agentSize = from.AgentSize;
            areDeclared = from.declaresRules;
        }
    }

    // One edit. It points only to the next, so those that no search needs any more are collected.
    internal sealed class Change
    {
        public long number;
        public int x, y;
        public double before, after;
        public Change next;
    }

    // A map with its edits, or a graph. The game's threads own costs and latest, and the writer owns the written ones.
    internal sealed class Ground
    {
        public string graph;
        public int width, height, left, firstY;
        public bool isUpward;
        public double[] costs, writtenCosts;
        public Change latest = new Change(), written;

        public int IndexOf(int x, int y) { return (isUpward ? height - 1 - (y - firstY) : y - firstY) * width + x - left; }

        public void Edit(int x, int y, double cost)
        {
            if (x < left || x >= left + width || y < firstY || y >= firstY + height)
                throw new ArgumentException("The cell " + Cell(x, y) + " is outside the map.");
            if (cost != 0 && !(cost >= 0.001 && cost <= 10000))
                throw new ArgumentOutOfRangeException("cost", "A cost is 0 for a wall, or from 0.001 to 10000.");
            int index = IndexOf(x, y);
            if (costs[index] == cost) return;
            latest = latest.next = new Change { number = latest.number + 1, x = x, y = y, before = costs[index], after = cost };
            costs[index] = cost;
        }

        // Brings the file to the map as it was at a change. For a search that ended late, that undoes newer edits.
        public void AddTo(Text text, Change target, bool isInFile)
        {
            bool undoes = target.number < written.number;
            var changes = target == written ? null : new List<Change>();
            for (Change change = undoes ? target : written; change != (undoes ? written : target); change = change.next) changes.Add(change.next);
            if (undoes) changes.Reverse();
            written = target;
            for (int i = 0; changes != null && i < changes.Count; i++)
            {
                Change change = changes[i];
                double cost = writtenCosts[IndexOf(change.x, change.y)] = undoes ? change.before : change.after;
                if (!isInFile) continue;
                text.Add(i == 0 ? ",\"edits\":[[" : ",[").AddInteger(change.x).Add(",").AddInteger(change.y).Add(",").AddNumber(cost);
                text.Add(i == changes.Count - 1 ? "]]" : "]");
            }
            if (isInFile) return;
            text.Add(graph ?? ",\"map\":[");
            for (int row = 0; row < height; row++)
            {
                text.Add(row == 0 ? "[" : ",[");
                for (int x = 0; x < width; x++) text.Add(x == 0 ? "" : ",").AddNumber(writtenCosts[row * width + x]);
                text.Add("]");
            }
            if (graph == null) text.Add("]");
        }
    }

    // The first two kinds are the usual ones, which set no forms and no heading.
    internal enum Kind { OpenCell, ExpandCell, Open, Expand }

    internal enum Form { None, Cell, Integer, Name }

    // A cell, the halves of an integer id, or the index of an id among a buffer's names.
    internal struct Place
    {
        public int x, y;
        public Form form;

        public static Place Cell(int x, int y) { return new Place { form = Form.Cell, x = x, y = y }; }

        public static Place Integer(long id) { return new Place { form = Form.Integer, x = (int)(id >> 32), y = unchecked((int)id) }; }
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

        public Place Adopt(Place place, Buffer from) { return place.form == Form.Name ? Node(from.names[place.x]) : place; }

        public void Add(Place place)
        {
            if (count == items.Length) Array.Resize(ref items, 2 * count);
            items[count++].place = place;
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

        public void AddHeader(Search search)
        {
            Rules rules = search.rules;
            Buffer names = search.events ?? search.path;
            bool isGraph = search.ground.graph != null;
            // A reader of version 1 would misread anything but all the events, on unedited plain squares with their rules.
            bool isPlain = rules.areDeclared && !isGraph && search.edges == "" && (rules.hex ?? "none") == "none" &&
                (rules.terrainRule ?? "entered") == "entered" && (rules.turnCost ?? 0) == 0 &&
                search.keepsEvents && search.change.number == 0 && search.ground.written.number == 0;
            Add("{\"pathscope_trace\":").Add(isPlain ? "1" : "2");
            if (rules.areDeclared || !string.IsNullOrEmpty(search.name)) Add(",\"name\":").AddQuoted(search.name);
            if (search.frame != null) Add(",\"frame\":").AddInteger(search.frame.Value);
            if (search.agent != null) Add(",\"agent\":").AddId(search.agent);
            Add(",\"start\":").AddPlace(search.start, names).Add(",\"goal\":").AddPlace(search.goal, names);
            if (rules.areDeclared && !isGraph)
            {
                Add(",\"moves\":").AddInteger(rules.moves).Add(",\"corner_cutting\":").AddQuoted(rules.cornerCutting);
                Add(",\"costs\":[").AddNumber(rules.straight).Add(",").AddNumber(rules.diagonal).Add("],\"agent_size\":").AddInteger(rules.agentSize);
                if (rules.hex != null) Add(",\"hex\":").AddQuoted(rules.hex);
                if (rules.terrainRule != null) Add(",\"terrain_rule\":").AddQuoted(rules.terrainRule);
                if (rules.turnCost != null) Add(",\"turn_cost\":").AddNumber(rules.turnCost.Value);
            }
            if (!isGraph && (rules.areDeclared || rules.origin != "top-left" || rules.offsetX != 0 || rules.offsetY != 0))
                Add(",\"origin\":").AddQuoted(rules.origin).Add(",\"offset\":").AddPlace(Place.Cell(rules.offsetX, rules.offsetY), names);
            if (rules.areDeclared)
                Add(",\"algorithm\":").AddQuoted(rules.algorithm).Add(",\"weight\":").AddNumber(rules.weight).Add(",\"stop\":").AddQuoted(rules.stop);
        }

        public void AddBody(Search search)
        {
            for (int i = 0; search.keepsEvents && i < search.events.count; i++) AddEvent(search.events.items[i], search.events);
            Add(search.status == null ? "{\"path\":[" : "{\"path\":null,\"status\":");
            for (int i = 0; i < search.path.count; i++) Add(i == 0 ? "" : ",").AddPlace(search.path.items[i].place, search.path);
            if (search.status == null) Add("]");
            else AddQuoted(search.status);
            if (!search.keepsEvents) Add(",\"expanded\":").AddInteger(search.expanded);
            if (search.isDropped) Add(",\"dropped\":true");
            Add(",\"seconds\":").AddNumber(search.seconds).Add("}\n");
        }

        void AddEvent(Event line, Buffer buffer)
        {
            bool isUsual = line.kind == Kind.OpenCell || line.kind == Kind.ExpandCell;
            if (isUsual) line.place.form = line.parent.form = Form.Cell;
            if (line.kind == Kind.ExpandCell || line.kind == Kind.Expand) Add("{\"expand\":").AddPlace(line.place, buffer);
            else Add("{\"open\":").AddPlace(line.place, buffer).Add(",\"parent\":").AddPlace(line.parent, buffer)
                .Add(",\"g\":").AddNumber(line.g).Add(",\"h\":").AddNumber(line.h);
            if (!isUsual && line.heading >= 0) Add(",\"heading\":").AddId(buffer.names[line.heading]);
            Add("}\n");
        }

        Text AddPlace(Place place, Buffer buffer)
        {
            if (place.form == Form.Cell) return Add("[").AddInteger(place.x).Add(",").AddInteger(place.y).Add("]");
            if (place.form == Form.Integer) return AddInteger((long)place.x << 32 | unchecked((uint)place.y));
            return place.form == Form.Name ? AddId(buffer.names[place.x]) : Add("null");
        }

        public Text AddId(object id)
        {
            if (id is ulong) return AddDigits((ulong)id, 1);
            return id is string ? AddQuoted((string)id) : AddInteger(Convert.ToInt64(id, CultureInfo.InvariantCulture));
        }

        Text AddQuoted(string words)
        {
            Add("\"");
            foreach (char c in words ?? "")
            {
                Reserve(1);
                if (c < ' ' || c == '"' || c == '\\') Add("\\u").Add(((int)c).ToString("x4"));
                else chars[length++] = c;
            }
            return Add("\"");
        }

        // Writes up to 15 digits where they give the same number back, and otherwise 17.
        public Text AddNumber(double value)
        {
            // JSON has no infinity or NaN. The largest float stands for them, and the audit then reports it.
            if (double.IsNaN(value) || double.IsInfinity(value)) return Add("3.4028234663852886E+38");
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

        public void Add(Text other)
        {
            Reserve(other.length);
            Array.Copy(other.chars, 0, chars, length, other.length);
            length += other.length;
        }

        public override string ToString() { return new string(chars, 0, length); }

        void Reserve(int more) { if (length + more > chars.Length) Array.Resize(ref chars, 2 * (length + more)); }
    }

    // Any other kind of id becomes text at once, as it may change before it is written.
    static object Frozen(object id)
    {
        bool isKept = id is string || id is int || id is long || id is uint || id is ulong || id is short || id is ushort;
        return isKept ? id : Convert.ToString(id, CultureInfo.InvariantCulture) ?? "";
    }

    static string Number(double value) { return new Text().AddNumber(value).ToString(); }

    static string Cell(int x, int y) { return "[" + Number(x) + "," + Number(y) + "]"; }

    static string Id(object id) { return new Text().AddId(Frozen(id)).ToString(); }

    static void AppendItem(StringBuilder list, string item) { list.Append(list.Length == 0 ? "" : ",").Append(item); }
}
