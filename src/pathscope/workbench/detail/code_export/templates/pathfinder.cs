// From pathscope: @FLAGS@
//
//     var pathfinder = new TunedPathfinder(width, height, costs);
//     var path = new List<TunedPathfinder.Point>(1000);
//     if (pathfinder.FindPath(0, 0, 9, 4, path)) Walk(path);
//     pathfinder.SetCost(3, 4, 0);    // a door shuts
//
// Make one for each thread. A query allocates nothing, unless your list has to grow.
using System;
using System.Collections.Generic;

public sealed class TunedPathfinder
{
    public struct Point
    {
        public int x, y;
        public Point(int x, int y) { this.x = x; this.y = y; }
    }

    // Of the last query.
    public double Cost { get; private set; }
    public int Expanded { get; private set; }

    // Costs are whole numbers of a small unit, so that equal paths tie exactly on every machine.
    const long Straight = @STRAIGHT@, Diagonal = @DIAGONAL@;
    const double UnitsPerCost = Straight / @STRAIGHT_COST@;
    // The coordinates of the first cell.
    const int FirstX = @FIRST_X@, FirstY = @FIRST_Y@;

    // The directions are N, E, S, W, NE, SE, SW and NW. Order says which are tried, and when.
    static readonly int[] Dx = { 0, 1, 0, -1, 1, 1, -1, -1 }, Dy = { -1, 0, 1, 0, -1, 1, 1, -1 };
    static readonly int[] Order = { @ORDER@ };
#if HEXES
    static readonly int[] OddOrder = { @ODD_ORDER@ };
    int[] DirectionsAt(int cell) { return (PointOf(cell).@SHIFTED_AXIS@ & 1) == 0 ? Order : OddOrder; }
#else
    static int[] DirectionsAt(int cell) { return Order; }
#endif

    // A cell is an index into these arrays, which have a border of walls around the map.
    readonly int width, height, stride;
    readonly int[] offsets = new int[8];
    double[] terrain;
    // A bit for each legal step.
    byte[] moves;
    // The rest holds only where `seenIn` is the number of this query, so nothing is ever cleared.
    readonly int[] seenIn, parent, openedAt;
    readonly long[] g, f;
    int query, opened, start, goal;

    // `costs` has the cells by rising y, and then rising x. 0 is a wall, and 1 is plain ground.
    public TunedPathfinder(int width, int height, float[] costs)
    {
        if (width < 1 || height < 1 || costs.Length != width * height)
            throw new ArgumentException("There must be width * height costs.");
        this.width = width;
        this.height = height;
        stride = width + 2;
        int size = stride * (height + 2);
        terrain = new double[size];
        moves = new byte[size];
        seenIn = new int[size];
        parent = new int[size];
        openedAt = new int[size];
        g = new long[size];
        f = new long[size];
        heap = new int[size];
        placeInHeap = new int[size];
        for (int d = 0; d < 8; ++d) offsets[d] = Dy[d] * stride + Dx[d];
        for (int i = 0; i < costs.Length; ++i)
            terrain[CellAt(FirstX + i % width, FirstY + i / width)] = Checked(costs[i]);
#if AGENT
        given = (double[])terrain.Clone();
        for (int cell = 0; cell < size; ++cell) terrain[cell] = GroundUnder(cell);
#endif
        for (int cell = 0; cell < size; ++cell) ListMoves(cell);
#if FITS_GROUND
        foreach (double cost in terrain) FitGround(cost);
#endif
#if JUMPS
        BuildJumps();
#endif
#if LANDMARKS
        least = (double[])terrain.Clone();
        UpdateLandmarks();
#endif
    }

    // Fills `path` with every cell from the start to the goal. Returns false if there is no way.
    public bool FindPath(int startX, int startY, int goalX, int goalY, List<Point> path)
    {
#if LANDMARKS
        if (landmarksAreStale) UpdateLandmarks();
#endif
        path.Clear();
        Cost = 0;
        Expanded = 0;
        start = CellAt(startX, startY);
        goal = CellAt(goalX, goalY);
        if (!IsFree(start) || !IsFree(goal)) return false;
        BeginQuery();
        Open(start, start, 0, Estimate(start));
        while (heapSize > 0)
        {
#if STOPS_EARLY
            if (seenIn[goal] == query) return ListPath(path);
#endif
            int cell = TakeBest();
            if (cell == goal) return ListPath(path);
#if BUDGET
            if (Expanded == @MAX_EXPANSIONS@) return false;
#endif
            ++Expanded;
            Expand(cell);
        }
        return false;
    }

    // Changes one cell. Later paths honor the change.
#if LANDMARKS
    // The landmarks hold through any wall or higher cost, and when that is undone. If a cell opens for the
    // first time, or is cheaper than ever, the next query builds them again. So begin with every door open.
#endif
    public void SetCost(int x, int y, float cost)
    {
        int cell = CellAt(x, y);
        if (cell == 0) throw new ArgumentException("The cell is outside the map.");
#if AGENT
        given[cell] = Checked(cost);
        for (int i = 0; i < AgentSize * AgentSize; ++i)
        {
            int place = cell - i / AgentSize * stride - i % AgentSize;
            if (place > 0) SetGround(place, GroundUnder(place));
        }
#else
        SetGround(cell, Checked(cost));
#endif
    }

#if JUMPS
#else
    void Expand(int cell)
    {
        foreach (int d in DirectionsAt(cell))
            if (Has(moves[cell], d)) Offer(cell + offsets[d], cell, g[cell] + StepCost(cell, cell + offsets[d], d));
    }

#endif
    void Offer(int cell, int from, long cost)
    {
#if BREADTH_FIRST
        if (seenIn[cell] != query) Open(cell, from, cost, f[from] + 1);
#else
#if REOPEN
        if (seenIn[cell] == query && cost >= g[cell]) return;
#else
        if (seenIn[cell] == query && (cost >= g[cell] || placeInHeap[cell] == Closed)) return;
#endif
#if GREEDY
        Open(cell, from, cost, Estimate(cell));
#else
        Open(cell, from, cost, cost + Estimate(cell));
#endif
#endif
    }

#if FITS_GROUND
    // The formula holds on ground that costs at least this. On a map with cheaper ground, H is scaled
    // down, so that it never overestimates.
    const double Cheapest = @CHEAPEST@;
    double groundShare = 1;
#if ADDED
    static double LeastStep(double cost) { return Math.Max(0, Math.Min(Straight, Diagonal) / UnitsPerCost + cost - 1); }
#else
    static double LeastStep(double cost) { return cost; }
#endif

    void FitGround(double cost)
    {
        if (cost > 0 && cost < Cheapest) groundShare = Math.Min(groundShare, LeastStep(cost) / Math.Max(LeastStep(Cheapest), 1e-9));
    }

    long Estimate(int cell) { return (long)(groundShare * Formula(cell)); }

    // H, with its weight.
    long Formula(int cell)
#else
    // H, with its weight.
    long Estimate(int cell)
#endif
    {
#if LINEAR
        int dx = Math.Abs(X(cell) - X(goal)), dy = Math.Abs(Y(cell) - Y(goal));
        return @PER_LONG@L * Math.Max(dx, dy) + @PER_SHORT@L * Math.Min(dx, dy);
#else
        double distance = Distance(X(cell), Y(cell), X(start), Y(start), X(goal), Y(goal));
#if LANDMARKS
        return Round(@WEIGHT@ * Math.Max(Round(distance * cheapest * UnitsPerCost), LandmarkBound(cell)));
#else
        return Round(@WEIGHT@ * distance * UnitsPerCost);
#endif
    }

    static double Distance(double x, double y, double start_x, double start_y, double goal_x, double goal_y)
    {
@VARIABLES@        return @ESTIMATE@;
#endif
    }

    bool ListPath(List<Point> path)
    {
        long total = 0;
        path.Add(PointOf(goal));
        for (int end = goal; end != start; end = parent[end])
        {
            int d = DirectionTo(parent[end], end);
            for (int cell = end; cell != parent[end]; cell -= offsets[d])
            {
                total += StepCost(cell - offsets[d], cell, d);
                path.Add(PointOf(cell - offsets[d]));
            }
        }
        path.Reverse();
        Cost = total / UnitsPerCost;
        return true;
    }

    // The map.

    // Cell 0 is a wall, and stands for everything outside.
    int CellAt(int x, int y)
    {
        x -= FirstX;
        y -= FirstY;
        return x < 0 || y < 0 || x >= width || y >= height ? 0 : (Row(y) + 1) * stride + x + 1;
    }
    int X(int cell) { return FirstX + cell % stride - 1; }
    int Y(int cell) { return FirstY + Row(cell / stride - 1); }
#if RISING_Y
    int Row(int y) { return height - 1 - y; }
#else
    static int Row(int y) { return y; }
#endif
    Point PointOf(int cell) { return new Point(X(cell), Y(cell)); }
    bool IsFree(int cell) { return terrain[cell] > 0; }
    static bool Has(int directions, int d) { return (directions >> d & 1) != 0; }
    static long Round(double value) { return (long)(value + 0.5); }

    static readonly int[] BySigns = { 7, 0, 4, 3, 0, 1, 6, 2, 5 };
    static int Toward(int dx, int dy) { return BySigns[3 * Math.Sign(dy) + Math.Sign(dx) + 4]; }
    int DirectionTo(int from, int to) { return Toward(to % stride - from % stride, to / stride - from / stride); }

    static double Checked(float cost)
    {
        if (!(cost >= 0)) throw new ArgumentException("A cost is negative.");
#if JUMPS
        if (cost != 0 && cost != 1) throw new ArgumentException("Jump point search cannot honor terrain costs.");
#endif
        // The decimal makes 0.1f exactly a tenth.
        return (double)(decimal)cost;
    }

    void ListMoves(int cell)
    {
        moves[cell] = 0;
        if (!IsFree(cell)) return;
        foreach (int d in DirectionsAt(cell))
        {
            int wallsBeside = d < 4 ? 0 : (IsFree(cell + Dx[d]) ? 0 : 1) + (IsFree(cell + Dy[d] * stride) ? 0 : 1);
            if (IsFree(cell + offsets[d]) && wallsBeside <= @WALLS_BESIDE@) moves[cell] |= (byte)(1 << d);
        }
    }

    void SetGround(int cell, double cost)
    {
        if (terrain[cell] == cost) return;
        terrain[cell] = cost;
        ListMoves(cell);
        foreach (int offset in offsets) ListMoves(cell + offset);
#if FITS_GROUND
        FitGround(cost);
#endif
#if JUMPS
        // A cell has a say in the jumps that start within two cells of it.
        for (int i = 0; i < 25; ++i)
        {
            int near = cell + (i / 5 - 2) * stride + i % 5 - 2;
            if (near < 0 || near >= moves.Length) continue;
            foreach (int d in Order) RepairJumps(near, d);
        }
#endif
#if LANDMARKS
        if (cost == 0 || (least[cell] > 0 && cost >= least[cell])) return;
        least[cell] = cost;
        landmarksAreStale = true;
#endif
    }
#if AGENT

    // A large agent stands only where its whole square is free.
    const int AgentSize = @AGENT_SIZE@;
    readonly double[] given;

    double GroundUnder(int cell)
    {
        for (int i = 0; i < AgentSize * AgentSize; ++i)
            if (given[cell + i / AgentSize * stride + i % AgentSize] == 0) return 0;
        return given[cell];
    }
#endif

    long StepCost(int from, int to, int d)
    {
        long step = d < 4 ? Straight : Diagonal;
#if ENTERED
        return Round(step * terrain[to]);
#endif
#if LEFT
        return Round(step * terrain[from]);
#endif
#if MEAN
        return (Round(step * terrain[from]) + Round(step * terrain[to]) + 1) / 2;
#endif
#if ADDED
        return Math.Max(0, step + Round(terrain[to] * UnitsPerCost) - Round(UnitsPerCost));
#endif
    }

    // The open list: a binary heap in which a cell can move.

    const int Closed = -1;
    readonly int[] heap, placeInHeap;
    int heapSize;

    void BeginQuery()
    {
        if (query == int.MaxValue)
        {
            Array.Clear(seenIn, 0, seenIn.Length);
            query = 0;
        }
        ++query;
        heapSize = opened = 0;
    }

    bool ComesFirst(int a, int b)
    {
        if (f[a] != f[b]) return f[a] < f[b];
#if HIGH_G
        if (g[a] != g[b]) return g[a] > g[b];
#endif
#if LOW_G
        if (g[a] != g[b]) return g[a] < g[b];
#endif
#if STRAIGHT_TIES
        if (OffLine(a) != OffLine(b)) return OffLine(a) < OffLine(b);
#endif
        return openedAt[a] @AGE@ openedAt[b];
    }
#if STRAIGHT_TIES

    long OffLine(int cell) { return Math.Abs((X(cell) - X(goal)) * (Y(start) - Y(goal)) - (X(start) - X(goal)) * (Y(cell) - Y(goal))); }
#endif

    void Open(int cell, int from, long cost, long priority)
    {
        bool isOpen = seenIn[cell] == query && placeInHeap[cell] != Closed;
        seenIn[cell] = query;
        parent[cell] = from;
        openedAt[cell] = ++opened;
        g[cell] = cost;
        f[cell] = priority;
        Settle(cell, isOpen ? placeInHeap[cell] : heapSize++);
    }

    int TakeBest()
    {
        int best = heap[0];
        if (--heapSize > 0) Settle(heap[heapSize], 0);
        placeInHeap[best] = Closed;
        return best;
    }

    // Moves a cell from this place, up or down, to where it belongs.
    void Settle(int cell, int place)
    {
        for (; place > 0 && ComesFirst(cell, heap[(place - 1) / 2]); place = (place - 1) / 2)
            Put(heap[(place - 1) / 2], place);
        for (int child = 2 * place + 1; child < heapSize; place = child, child = 2 * place + 1)
        {
            if (child + 1 < heapSize && ComesFirst(heap[child + 1], heap[child])) ++child;
            if (!ComesFirst(heap[child], cell)) break;
            Put(heap[child], place);
        }
        Put(cell, place);
    }

    void Put(int cell, int place)
    {
        heap[place] = cell;
        placeInHeap[cell] = place;
    }
#if JUMPS

    // Jump point search. Of the many equal paths across open ground it follows only one, and opens
    // only the cells where that one may have to turn.

    // For each cell and direction: twice the steps to the next jump point plus 1, or twice the
    // steps to a dead end.
    ushort[] jumps;

    // The directions that a jump looks in after each step, as bits.
    static readonly int[] Sides = { @SIDES@ };

    void Expand(int cell)
    {
        int arrival = DirectionTo(parent[cell], cell);
        int wanted = cell == start ? 255 : 1 << arrival | Sides[arrival] | Forced(cell, arrival);
        foreach (int d in Order)
        {
            if (!Has(wanted & moves[cell], d)) continue;
            int length = StepsTowardGoal(cell, d);
            if (length == 0 && jumps[cell * 8 + d] % 2 == 1) length = jumps[cell * 8 + d] / 2;
            if (length > 0) Offer(cell + length * offsets[d], cell, g[cell] + length * (d < 4 ? Straight : Diagonal));
        }
    }

    // The steps to the goal, or to a cell that sees it from the side. It is 0 if this jump meets neither.
    int StepsTowardGoal(int cell, int d)
    {
        int dx = goal % stride - cell % stride, dy = goal / stride - cell / stride;
#if FOUR
        if (d != Toward(dy == 0 ? dx : 0, dy)) return 0;
        int length = Math.Abs(dy == 0 ? dx : dy);
#else
        if (d != Toward(dx, dy)) return 0;
        int length = d < 4 ? Math.Abs(dx + dy) : Math.Min(Math.Abs(dx), Math.Abs(dy));
#endif
        if (length > jumps[cell * 8 + d] / 2) return 0;
        int corner = cell + length * offsets[d];
        int rest = Math.Abs(dx - length * Dx[d] + dy - length * Dy[d]);
        return rest <= jumps[corner * 8 + DirectionTo(corner, goal)] / 2 ? length : 0;
    }

    // The steps that a wall forces on a path that arrives in this direction, as bits.
    int Forced(int cell, int d)
    {
        int dx = Dx[d], dy = Dy[d], steps = 0;
#if FOUR
        for (int side = -1; side <= 1 && dy == 0; side += 2)
            if (!IsFree(cell + side * stride - dx)) steps |= 1 << Toward(0, side);
#else
#if CUTS_CORNERS
        if (d >= 4 && !IsFree(cell - dx)) steps |= 1 << Toward(-dx, dy);
        if (d >= 4 && !IsFree(cell - dy * stride)) steps |= 1 << Toward(dx, -dy);
#endif
        for (int side = -1; side <= 1 && d < 4; side += 2)
        {
            int sideX = side * dy, sideY = side * dx, beside = cell + sideY * stride + sideX;
#if CUTS_CORNERS
            if (!IsFree(beside)) steps |= 1 << Toward(dx + sideX, dy + sideY);
#else
            if (!IsFree(beside - offsets[d])) steps |= 1 << Toward(sideX, sideY) | 1 << Toward(dx + sideX, dy + sideY);
#endif
        }
#endif
        return steps & moves[cell];
    }

    // An entry follows from that of the next cell, and from those of the directions at its sides.
    ushort JumpAt(int cell, int d)
    {
        if (!Has(moves[cell], d)) return 0;
        int next = cell + offsets[d];
        for (int side = 0; side < 4; ++side)
            if (Has(Sides[d], side) && jumps[next * 8 + side] % 2 == 1) return 3;
        return (ushort)(Forced(next, d) != 0 ? 3 : jumps[next * 8 + d] + 2);
    }

    void BuildJumps()
    {
        jumps = new ushort[moves.Length * 8];
        foreach (int d in new[] { 1, 3, 0, 2, 4, 5, 6, 7 })
        {
            for (int i = 0; i < moves.Length; ++i)
            {
                int cell = offsets[d] > 0 ? moves.Length - 1 - i : i;
                jumps[cell * 8 + d] = JumpAt(cell, d);
            }
        }
    }

    // Works an entry out again, and then those that follow from it, as far as they change.
    void RepairJumps(int cell, int d)
    {
        for (; jumps[cell * 8 + d] != JumpAt(cell, d); cell -= offsets[d])
        {
            jumps[cell * 8 + d] = JumpAt(cell, d);
            foreach (int other in Order)
                if (Has(Sides[other], d)) RepairJumps(cell - offsets[other], other);
        }
    }
#endif
#if LANDMARKS

    // Landmarks. A way from a to b costs at least the difference of their costs to a landmark.

    const int Landmarks = @LANDMARKS@;
    // Each free cell has a row: its costs to each landmark of its region and then, with terrain, the
    // costs from them, negated. They are counted in `unit`, so that they fit an int.
    int[] rowOf, table;
    int columns;
    long unit;
    // What a step on the cheapest ground costs, as a share of one on plain ground.
    double cheapest;
    // The least that each cell has ever cost. The landmarks are for that map, so they hold on this one.
    readonly double[] least;
    bool landmarksAreStale;

    long LandmarkBound(int cell)
    {
        int here = rowOf[cell] * columns, there = rowOf[goal] * columns, bound = 0;
        for (int i = 0; i < columns; ++i)
        {
            int gap = table[here + i] - table[there + i];
            bound = Math.Max(bound, columns == Landmarks ? Math.Abs(gap) : gap);
        }
        return bound * unit;
    }

    void UpdateLandmarks()
    {
        double[] terrainNow = terrain;
        byte[] movesNow = moves;
        terrain = least;
        moves = new byte[movesNow.Length];
        for (int cell = 0; cell < moves.Length; ++cell) ListMoves(cell);
        BuildLandmarks();
        terrain = terrainNow;
        moves = movesNow;
        landmarksAreStale = false;
    }

    // Each landmark is the cell that is farthest from the earlier ones.
    void BuildLandmarks()
    {
        var cells = new List<int>();
        var next = new List<int>();
        var regionOf = new int[moves.Length];
        rowOf = new int[moves.Length];
        columns = Landmarks;
        unit = 0;
        cheapest = double.MaxValue;
        for (int cell = 0; cell < moves.Length; ++cell)
        {
            if (!IsFree(cell)) continue;
            rowOf[cell] = cells.Count;
            cells.Add(cell);
            if (terrain[cell] != 1) columns = 2 * Landmarks;
#if ADDED
            cheapest = Math.Min(cheapest, Math.Max(0, Math.Min(StepCost(cell, cell, 0) / (double)Straight, StepCost(cell, cell, 4) / (double)Diagonal)));
#else
            cheapest = Math.Min(cheapest, terrain[cell]);
#endif
            foreach (int d in DirectionsAt(cell))
                if (Has(moves[cell], d)) unit = CommonDivisor(unit, StepCost(cell, cell + offsets[d], d));
            if (regionOf[cell] != 0) continue;
            next.Add(cell);
            LabelRegion(cell, next.Count, regionOf);
        }
        table = new int[cells.Count * columns];
        var nearest = new long[moves.Length];
        Action chooseFarthest = () =>
        {
            foreach (int cell in cells) nearest[cell] = Math.Min(nearest[cell], g[cell]);
            foreach (int cell in cells)
                if (nearest[cell] > nearest[next[regionOf[cell] - 1]]) next[regionOf[cell] - 1] = cell;
        };

        // A region's first cell is only the way to find a far end.
        long reach = Flood(next, true, 1);
        foreach (int cell in cells) nearest[cell] = long.MaxValue;
        chooseFarthest();
        foreach (int cell in cells) nearest[cell] = long.MaxValue;
        unit = Math.Max(unit, 1);
        if (reach / unit > int.MaxValue * 3L / 4)
            for (unit = 1; unit <= 2 * reach / int.MaxValue;) unit *= 2;

#if PINNED
        int[] pinned = { @PINNED@ };
#endif
        for (int landmark = 0; landmark < Landmarks; ++landmark)
        {
#if PINNED
            int pin = 2 * landmark < pinned.Length ? CellAt(pinned[2 * landmark], pinned[2 * landmark + 1]) : 0;
            if (IsFree(pin)) next[regionOf[pin] - 1] = pin;
#endif
            for (int column = columns - Landmarks + landmark; column >= 0; column -= Landmarks)
            {
                bool isTo = column < Landmarks;
                Flood(next, isTo, unit);
                foreach (int cell in cells)
                    table[rowOf[cell] * columns + column] = (isTo ? 1 : -1) * (int)Math.Min(g[cell] / unit, int.MaxValue);
            }
            chooseFarthest();
        }
    }

    static long CommonDivisor(long a, long b) { return b == 0 ? a : CommonDivisor(b, a % b); }

    void LabelRegion(int first, int label, int[] regionOf)
    {
        regionOf[first] = label;
        heap[0] = first;
        for (int waiting = 1; waiting > 0;)
        {
            int cell = heap[--waiting];
            foreach (int d in DirectionsAt(cell))
            {
                if (!Has(moves[cell], d) || regionOf[cell + offsets[d]] != 0) continue;
                regionOf[cell + offsets[d]] = label;
                heap[waiting++] = cell + offsets[d];
            }
        }
    }

    // Dijkstra's algorithm, which leaves in g each cell's cost to or from the nearest source, and
    // returns the largest. Steps are rounded down to `grain`, which keeps H consistent.
    long Flood(List<int> sources, bool isTo, long grain)
    {
        long reach = 0;
        BeginQuery();
        foreach (int source in sources) Open(source, source, 0, 0);
        while (heapSize > 0)
        {
            int cell = TakeBest();
            reach = g[cell];
            foreach (int d in DirectionsAt(cell))
            {
                if (!Has(moves[cell], d)) continue;
                int other = cell + offsets[d];
                long cost = reach + (isTo ? StepCost(other, cell, d) : StepCost(cell, other, d)) / grain * grain;
                if (seenIn[other] != query || cost < g[other]) Open(other, cell, cost, cost);
            }
        }
        return reach;
    }
#endif
}
