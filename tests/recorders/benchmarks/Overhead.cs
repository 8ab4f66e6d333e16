// Times one A* without a recorder and with one, in processor time of the game's thread. Linux only.
using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.InteropServices;

static class Overhead
{
    const int Size = 128, Searches = 100, Rounds = 25, ThreadClock = 3;

    static readonly bool[] Walls = new bool[Size * Size];
    static readonly int[] Costs = new int[Size * Size], Parents = new int[Size * Size], Marks = new int[Size * Size];
    static readonly long[] Heap = new long[8 * Size * Size];
    static readonly List<int> Cells = new List<int>();
    static readonly int[] StepX = { 1, 0, -1, 0, 1, 1, -1, -1 }, StepY = { 0, 1, 0, -1, 1, -1, 1, -1 };
    static int heapSize, mark;
    static long expansions;

    [DllImport("libc")]
    static extern int clock_gettime(int clock, [Out] long[] time);

    static double Milliseconds()
    {
        var time = new long[2];
        clock_gettime(ThreadClock, time);
        return time[0] * 1e3 + time[1] / 1e6;
    }

    static void Push(long entry)
    {
        int at = heapSize++;
        for (; at > 0 && Heap[(at - 1) / 2] > entry; at = (at - 1) / 2) Heap[at] = Heap[(at - 1) / 2];
        Heap[at] = entry;
    }

    static int Pop()
    {
        long top = Heap[0], last = Heap[--heapSize];
        int at = 0;
        for (int child = 1; child < heapSize; at = child, child = 2 * at + 1)
        {
            if (child + 1 < heapSize && Heap[child + 1] < Heap[child]) child++;
            if (Heap[child] >= last) break;
            Heap[at] = Heap[child];
        }
        Heap[at] = last;
        return (int)(top & 0xffff);
    }

    static int Octile(int dx, int dy) { return 10 * Math.Max(Math.Abs(dx), Math.Abs(dy)) + 4 * Math.Min(Math.Abs(dx), Math.Abs(dy)); }

    // A cell is open if it has this search's mark, and closed if it has one more.
    static void Find(PathscopeRecorder recorder, int start, int goal)
    {
        int goalX = goal % Size, goalY = goal / Size;
        var search = recorder == null ? null : recorder.Begin(start % Size, start / Size, goalX, goalY);
        if (search != null) search.OpenStart(Octile(start % Size - goalX, start / Size - goalY));
        Marks[start] = mark += 2;
        Costs[start] = heapSize = 0;
        Parents[start] = -1;
        Push(start);
        while (heapSize > 0)
        {
            int cell = Pop(), x = cell % Size, y = cell / Size;
            if (Marks[cell] > mark) continue;
            Marks[cell]++;
            expansions++;
            if (search != null) search.Expand(x, y);
            if (cell == goal)
            {
                for (Cells.Clear(); cell >= 0; cell = Parents[cell]) Cells.Add(cell);
                Cells.Reverse();
                if (search != null) search.Path(Cells, c => c % Size, c => c / Size);
                return;
            }
            for (int step = 0; step < 8; step++)
            {
                int toX = x + StepX[step], toY = y + StepY[step], to = toY * Size + toX, g = Costs[cell] + (step < 4 ? 10 : 14);
                if (Walls[to] || Walls[y * Size + toX] || Walls[toY * Size + x] || (Marks[to] >= mark && Costs[to] <= g)) continue;
                int h = Octile(toX - goalX, toY - goalY);
                Marks[to] = mark;
                Costs[to] = g;
                Parents[to] = cell;
                Push((long)(g + h) << 32 | (long)h << 16 | (uint)to);
                if (search != null) search.Open(toX, toY, x, y, g, h);
            }
        }
        if (search != null) search.NoPath();
    }

    // Prints the median time of a call, over frames of 500 calls between which the writer catches up.
    static void TimeCalls(PathscopeRecorder recorder, string what, Action<int> call)
    {
        var times = new double[201];
        for (int frame = 0; frame < times.Length; frame++)
        {
            recorder.Frame++;
            double began = Milliseconds();
            for (int unit = 0; unit < 500; unit++) call(unit);
            times[frame] = (Milliseconds() - began) * 1e6 / 500;
            recorder.Flush();
        }
        Array.Sort(times);
        Console.WriteLine("{0}: {1:F0} ns", what, times[100]);
    }

    static void TimeOneCall(PathscopeRecorder recorder)
    {
        recorder.SetMap(Size, Size, (x, y) => 1);
        var path = new List<int> { 0, 1 };
        var find = recorder.Wrap<int, List<int>>((start, goal) => path, cell => cell % Size, cell => cell / Size);
        Action<int> search = unit => { recorder.Agent = unit; find(0, path.Count - 1); };
        TimeCalls(recorder, "a wrapped call with a path of 2", search);
        while (path.Count < 100) path.Add(path.Count);
        TimeCalls(recorder, "with a path of 100", search);
        TimeCalls(recorder, "a position that stands", unit => recorder.Position(unit, 0.5, 0.5));
        TimeCalls(recorder, "one that is written", unit => recorder.Position(unit, recorder.Frame.Value % 100, 0.5));
    }

    static void Main(string[] arguments)
    {
        using (var recorder = new PathscopeRecorder(Path.Combine(arguments[0], "0.jsonl")) { WriteLater = true, Frame = 0 }) TimeOneCall(recorder);
        var dice = new Random(1);
        for (int cell = 0; cell < Walls.Length; cell++)
            Walls[cell] = (cell + 1) % Size < 2 || (cell / Size + 1) % Size < 2 || dice.Next(5) == 0;
        var ends = new List<int>();
        while (ends.Count < 2 * Searches)
        {
            int cell = dice.Next(Walls.Length);
            if (!Walls[cell]) ends.Add(cell);
        }
        string[] names = { "none", "summary, later", "full, later", "summary, at once", "full, at once" };
        var recorders = new PathscopeRecorder[names.Length];
        var best = new double[names.Length];
        for (int i = 1; i < names.Length; i++)
        {
            recorders[i] = new PathscopeRecorder(Path.Combine(arguments[0], i + ".jsonl")) { Summary = i % 2 == 1, WriteLater = i < 3 };
            recorders[i].SetMap(Size, Size, (x, y) => Walls[y * Size + x] ? 0 : 1);
        }
        for (int round = 0; round < Rounds; round++)
            for (int i = 0; i < names.Length; i++)
            {
                double took = 0;
                // Ten searches make a frame, and the writer catches up between frames.
                for (int frame = 0; frame < Searches / 10; frame++)
                {
                    double began = Milliseconds();
                    for (int query = 10 * frame; query < 10 * frame + 10; query++) Find(recorders[i], ends[2 * query], ends[2 * query + 1]);
                    took += Milliseconds() - began;
                    if (i > 0) recorders[i].Flush();
                }
                if (round == 0 || took < best[i]) best[i] = took;
            }
        Console.WriteLine("{0} expansions a search", expansions / (Rounds * names.Length * Searches));
        for (int i = 0; i < names.Length; i++)
        {
            Console.WriteLine("{0,-17} {1,7:F2} ms {2,5:F2}x", names[i], best[i], best[i] / best[0]);
            if (i > 0) recorders[i].Dispose();
        }
    }
}
