// mono Mishaps.exe MODE TRACE does what mishaps_check.py describes.
using System;
using Point = PathscopeRecorder.Point;

#if NO_THREADS
// This takes the place of the real class, as on a platform that has no threads.
sealed class Thread
{
    public bool IsBackground;
    public string Name;

    public Thread(Action work) { }
    public void Start() { throw new PlatformNotSupportedException(); }
    public static void Sleep(int milliseconds) { }
}
#endif

static class Mishaps
{
    static void RecordValues(PathscopeRecorder recorder)
    {
        Point start = new Point(0, 0, 0), goal = new Point(0, 0, 1.5);
        var search = recorder.BeginWithGoals(start, new[] { new Point(9, 9, 9), goal }, goalRadius: 0.5);
        search.SetState(0);
        search.OpenStart(2, 1.5);
        search.ExpandNode(start);
        search.SetState("late");
        search.SetPoint(new Point(1, 2, 3));
        search.OpenNode(goal, start, 3.5, 0);
        search.PathOfNodes(new[] { start, goal });

        recorder.CellSize = new Point(16, 16);
        recorder.SetMap(5, 1, (x, y) => new[] { 1, 1, double.PositiveInfinity, 99999, 1 }[x]);
        recorder.SetEdges(new PathscopeRecorder.Edges().Add(2, 0, 4, 0, 5).Add(0, 0, 4, 0, double.PositiveInfinity));
        recorder.Edit(4, 0, double.PositiveInfinity);
        search = recorder.Begin(8, 8, 24, 8, "half \ud83d");
        search.OpenStart(double.NaN);
        search.Expand(8, 8);
        search.Open(24, 8, 8, 8, double.PositiveInfinity, 0);
        search.Path(new[] { 8, 24 }, x => x, x => 8);
    }

    static void Main(string[] arguments)
    {
        string mode = arguments[0];
        var recorder = new PathscopeRecorder(arguments[1]) { Summary = mode != "values", WriteLater = mode.EndsWith("later") };
        if (mode == "values")
        {
            RecordValues(recorder);
            return;
        }
        recorder.SetMap(2, 1, (x, y) => 1);
        var search = recorder.Begin(0, 0, 1, 0);
        search.OpenStart(1);
        search.Expand(0, 0);
        if (mode.StartsWith("throws")) throw new InvalidOperationException("The search has a bug.");
        for (; ; System.Threading.Thread.Sleep(1))
            if (mode != "stalls") search.Expand(0, 0);
    }
}
