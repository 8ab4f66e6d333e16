// Prints one search of a single step in each world.
using System;

static class Worlds
{
    static readonly PathscopeRecorder Recorder = new PathscopeRecorder(Console.Out);

    static double CostAt(int x, int y) { return new[] { 1, 3, 0, 1 }[x]; }

    static void RecordStep(int toX, double cost, string heading = null)
    {
        var search = Recorder.Begin(0, 0, toX, 0);
        search.OpenStart(0);
        search.Expand(0, 0);
        search.Open(toX, 0, 0, 0, cost, 0, heading);
        search.Expand(toX, 0, heading);
        search.Path(new[] { 0, toX }, x => x, x => 0);
    }

    static void RecordEdge(object from, object to, double cost)
    {
        var search = Recorder.BeginOnGraph(from, to);
        search.OpenStart(0);
        search.ExpandNode(from);
        search.OpenNode(to, from, cost, 0);
        search.ExpandNode(to);
        search.PathOfNodes(new[] { from, to });
    }

    static void Main()
    {
        Recorder.SetMap(4, 1, CostAt);
        RecordStep(1, 30);
        Recorder.Hex = "odd-r";
        Recorder.TerrainRule = "mean";
        Recorder.TurnCost = 5;
        RecordStep(1, 20, "E");
        Recorder.Hex = Recorder.TerrainRule = null;
        Recorder.TurnCost = null;
        Recorder.SetEdges(new PathscopeRecorder.Edges().Add(0, 0, 1, 0, null).Add(0, 0, 3, 0, 2.5));
        RecordStep(3, 2.5);
        RecordStep(3, 2.5);
        Recorder.SetEdges(new PathscopeRecorder.Edges());
        RecordStep(1, 30);
        const string gate = "gate \"A\"";
        Recorder.SetGraph(new PathscopeRecorder.Graph().AddNode(gate, 0, 0).AddNode(0, 0, 3, 4).AddEdge(gate, 0).AddEdge(0, gate, 12.5));
        RecordEdge(gate, 0, 5);
        RecordEdge(0, gate, 12.5);
        Recorder.SetMapWithoutRules(4, 1, CostAt);
        RecordStep(1, 30);
    }
}
