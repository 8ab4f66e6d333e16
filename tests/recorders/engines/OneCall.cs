// OneCall TRACE plays the game that engines_check.py describes. Without a trace, it answers pathscope check.
using System;
using System.Collections.Generic;
using System.IO;

static class OneCall
{
    struct Tile { public int x, y; }

    static void Expect(bool holds, string promise) { if (!holds) throw new Exception("Broken: " + promise); }

    static List<Tile> Flood(int[][] map, Tile start, Tile goal)
    {
        var paths = new Dictionary<Tile, List<Tile>> { { start, new List<Tile> { start } } };
        for (var queue = new Queue<Tile>(paths.Keys); queue.Count > 0;)
        {
            Tile tile = queue.Dequeue();
            for (int step = 1; step < 9; step += 2)
            {
                var next = new Tile { x = tile.x + step % 3 - 1, y = tile.y + step / 3 - 1 };
                if (next.x < 0 || next.y < 0 || next.y >= map.Length || next.x >= map[0].Length || map[next.y][next.x] == 0 || paths.ContainsKey(next)) continue;
                paths[next] = new List<Tile>(paths[tile]) { next };
                queue.Enqueue(next);
            }
        }
        return paths.ContainsKey(goal) ? paths[goal] : null;
    }

    static readonly int[][] Map = { new[] { 1, 1, 1, 1, 1, 1, 1, 1 }, new[] { 1, 1, 1, 1, 1, 1, 1, 1 } };

    static List<Tile> FindPath(Tile start, Tile goal) { return Flood(Map, start, goal); }

    static IEnumerable<Tile> Lazy(Tile start, Tile goal)
    {
        Expect(false, "a lazy path is left to the game");
        yield break;
    }

    static void Play(PathscopeRecorder recorder)
    {
        recorder.TileSize = 10;
        recorder.SetMap(8, 2, (x, y) => Map[y][x]);
        var findPath = recorder.Wrap(FindPath, (Tile t) => t.x, t => t.y);
        for (int frame = 0; frame < 240; frame++)
        {
            recorder.Position("cart", 5 + 0.8 * Math.Min(6, Math.Max(0, frame - 99)), 5);
            recorder.Position(7, 65, 15);
            recorder.Position("lost", double.NaN, 5);
            if (frame == 1)
            {
                recorder.Agent = "cart";
                Expect(findPath(new Tile(), new Tile { x = 7 }).Count == 8, "the result is kept");
                recorder.Agent = 7;
                findPath(new Tile { x = 6, y = 1 }, new Tile { y = 1 });
                findPath(new Tile(), new Tile { x = 2 });
            }
            if (frame >= 70) recorder.Edit(7, 1, 0);
            if (frame >= 104) recorder.Idle("cart");
        }
    }

    static void KeepPromises(bool later)
    {
        var text = new StringWriter();
        var recorder = new PathscopeRecorder(text) { WriteLater = later };
        recorder.Wrap(Lazy, (Tile t) => t.x, t => t.y)(new Tile(), new Tile());
        var thrown = new KeyNotFoundException();
        try { recorder.Wrap<Tile, Tile[]>((start, goal) => { throw thrown; }, t => t.x, t => t.y)(new Tile(), new Tile()); }
        catch (KeyNotFoundException caught) { thrown = caught == thrown ? null : thrown; }
        Expect(thrown == null, "an exception passes through");
        Expect(recorder.Wrap<int[], int[][]>((start, goal) => new[] { start }, t => t[0], t => t[1])(null, null).Length == 1, "a null place does no harm");
        recorder.Flush();
        Expect(text.ToString().Contains("canceled") && text.ToString().Contains("threw"), "both are noted");
        text.Dispose();
        Play(recorder);
        Expect(later || recorder.WriteError is ObjectDisposedException, "a broken file ends only the recording");
    }

    static void Main(string[] arguments)
    {
        if (arguments.Length == 0)
        {
            PathscopeRecorder.AnswerCheck((map, start, goal) => Flood(map, new Tile { x = start.X, y = start.Y }, new Tile { x = goal.X, y = goal.Y }), t => t.x, t => t.y);
            return;
        }
        KeepPromises(false);
        KeepPromises(true);
        using (var recorder = new PathscopeRecorder(arguments[0]) { WriteLater = true, Summary = true }) Play(recorder);
    }
}
