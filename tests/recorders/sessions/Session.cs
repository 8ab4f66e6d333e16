// mono Session.exe MODE TRACE plays the session that check.py describes.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Cell = System.Tuple<int, int>;

static class Session
{
    static bool IsFree(int x, int y, bool isShut) { return Math.Abs(x) <= 4 && Math.Abs(y) <= 2 && (x != 0 || (y == 0 && !isShut)); }

    // Returns the call that ends the search.
    static Action Find(PathscopeRecorder recorder, int agent, bool isShut)
    {
        Cell start = new Cell(-4, agent - 1), goal = new Cell(4, agent);
        var search = recorder.Begin(-4, agent - 1, 4, agent, "a \"b\"\t\\", agent);
        search.OpenStart(0);
        var paths = new Dictionary<Cell, Cell[]> { { start, new[] { start } } };
        for (var queue = new Queue<Cell>(new[] { start }); queue.Count > 0;)
        {
            Cell cell = queue.Dequeue();
            search.Expand(cell.Item1, cell.Item2);
            if (cell.Equals(goal)) return () => search.Path(paths[goal], c => c.Item1, c => c.Item2);
            for (int step = 1; step < 9; step += 2)
            {
                var near = new Cell(cell.Item1 + step % 3 - 1, cell.Item2 + step / 3 - 1);
                if (!IsFree(near.Item1, near.Item2, isShut) || paths.ContainsKey(near)) continue;
                paths[near] = paths[cell].Concat(new[] { near }).ToArray();
                queue.Enqueue(near);
                search.Open(near.Item1, near.Item2, cell.Item1, cell.Item2, 1.1 * paths[cell].Length, 0);
            }
        }
        return () => search.NoPath();
    }

    static void Shuffle(PathscopeRecorder recorder)
    {
        var dice = new Random(1);
        var running = new List<PathscopeRecorder.Search>();
        int[] costs = null;
        for (int step = 0; step < 2000; step++)
        {
            if (step % 100 == 0)
            {
                costs = new[] { 2, 3, 4, 5 };
                recorder.SetMap(4, 1, (x, y) => costs[x]);
            }
            int edited = dice.Next(4);
            recorder.Edit(edited, 0, costs[edited] = dice.Next(6));
            running.Insert(dice.Next(running.Count + 1), recorder.Begin(0, 0, 3, 0, string.Concat(costs)));
            for (; running.Count > dice.Next(20); running.RemoveAt(0)) running[0].NoPath();
        }
    }

    static void Main(string[] arguments)
    {
        string mode = arguments[0];
        bool drops = mode == "drops";
        var disk = new GatedWriter();
        using (var recorder = drops ? new PathscopeRecorder(disk) : new PathscopeRecorder(arguments[1]))
        {
            if (mode == "shuffled")
            {
                Shuffle(recorder);
                return;
            }
            recorder.Moves = 4;
            recorder.StraightCost = 1.1;
            recorder.DiagonalCost = 2;
            recorder.Origin = "bottom-left";
            recorder.OffsetX = -4;
            recorder.OffsetY = -2;
            recorder.Algorithm = "dijkstra";
            recorder.Summary = mode == "summary" || mode == "slow";
            recorder.SampleEvery = 10;
            recorder.SlowSeconds = mode == "slow" ? -1 : 1000;
            recorder.WriteLater = mode == "later" || drops;
            if (drops) recorder.MaxQueuedEvents = 300;
            if (drops) recorder.MaxQueuedSearches = 10;
            recorder.SetMap(9, 5, (x, y) => IsFree(x, y, false) ? 1 : 0);
            Action endLate = () => { };
            for (int frame = 0; frame < 40; frame++)
            {
                bool isShut = frame / 5 % 2 == 1;
                recorder.Frame = frame;
                recorder.Edit(0, 0, isShut ? 0 : 1);
                Action first = Find(recorder, 0, isShut);
                Find(recorder, 1, isShut)();
                Find(recorder, 2, isShut)();
                endLate();
                endLate = first;
                if (frame % 13 != 12) continue;
                disk.released.Set();
                recorder.Flush();
                disk.released.Reset();
            }
            endLate();
            disk.released.Set();
        }
        if (drops) File.WriteAllText(arguments[1], disk.ToString());
    }
}
