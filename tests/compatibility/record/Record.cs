// Writes a trace that uses every call and setting of the C# recorder.
static class Record
{
    static void Main(string[] arguments)
    {
        using (var recorder = new PathscopeRecorder(arguments[0]))
        {
            recorder.SetMap(2, 2, (x, y) => x == 1 && y == 1 ? 0 : 1 + 1.5 * x);
            var search = recorder.Begin(0, 0, 1, 0, "guard \"one\"");
            search.OpenStart(10);
            search.Expand(0, 0);
            search.Open(1, 0, 0, 0, 25, 0);
            search.Open(0, 1, 0, 0, 10, 14);
            search.Expand(0, 1);
            search.Path(new[] { 0, 1 }, x => x, x => 0);
            recorder.Begin(0, 0, 1, 1).NoPath();

            recorder.Moves = 4;
            recorder.CornerCutting = "always";
            recorder.StraightCost = 1;
            recorder.DiagonalCost = 1.5;
            recorder.Origin = "bottom-left";
            recorder.OffsetX = -4;
            recorder.OffsetY = 7;
            recorder.Algorithm = "greedy";
            recorder.Weight = 1.5;
            recorder.AgentSize = 2;
            recorder.Stop = "opened";
            recorder.SetMap(3, 2, (x, y) => y - 6);
            search = recorder.Begin(-4, 8, -3, 8);
            search.OpenStart(double.PositiveInfinity);
            search.NoPath("budget-spent");
        }
    }
}
