// Checks what only the C# recorder promises, and throws if one is broken.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text.RegularExpressions;
using System.Threading;
using System.Threading.Tasks;

static class Promises
{
    static void Require(bool holds, string promise) { if (!holds) throw new Exception("Broken: " + promise); }

    static PathscopeRecorder RecorderOn(TextWriter writer)
    {
        var recorder = new PathscopeRecorder(writer);
        recorder.SetMap(4, 4, (x, y) => 1);
        return recorder;
    }

    // Without WriteLater, this thread formats and writes too, so that is counted as well.
    static long GarbageOfSearch(PathscopeRecorder recorder, int rounds)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        var search = recorder.Begin(0, 0, 3, 3);
        for (int i = 0; i < rounds; i++)
        {
            search.Open(i, 1, i, 2, i * Math.Sqrt(2), i / 4.0);
            search.Expand(i, 1);
            search.Expand(i, 1, "NE");
            search.OpenNode(i, i + 1, 1, 2);
            search.ExpandNode("gate");
        }
        search.NoPath();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static void EventsMakeNoGarbage()
    {
        var recorder = RecorderOn(new StreamWriter(Stream.Null));
        // The first search is longer, so that its buffers are large enough however the time is written.
        Require(GarbageOfSearch(recorder, 21000) > 1000000, "the counter sees buffers grow");
        long few = GarbageOfSearch(recorder, 2), many = GarbageOfSearch(recorder, 20000);
        Console.WriteLine("garbage: {0} bytes for 10 events, {1} for 100000", few, many);
        Require(many < 2000, "events make no garbage");
    }

    static void ASearchThatThrowsIsWrittenAtOnce()
    {
        var file = new StringWriter();
        try
        {
            using (var search = RecorderOn(file).Begin(0, 0, 1, 1))
            {
                search.Expand(0, 0);
                throw new InvalidOperationException();
            }
        }
        catch (InvalidOperationException) { }
        Require(file.ToString().EndsWith("{\"expand\":[0,0],\"search\":1}\n"), "using writes the events, and no path");
    }

    static int Line([CallerLineNumber] int line = 0) { return line; }

    static void TheFirstCallsAreNotedWithoutFolders()
    {
        var file = new StringWriter();
        var recorder = RecorderOn(file);
        int top = Line();
        var search = recorder.Begin(0, 0, 1, 1);
        search.OpenStart(0, 5);
        search.Expand(0, 0, "NE");
        search.Open(1, 1, 0, 0, 1, 0);
        search.Expand(1, 1);
        search.Open(2, 2, 1, 1, 2, 0, "SE");
        search.Path(new[] { 0, 1 }, i => i, i => i);
        search = recorder.BeginOnGraph('a', 'b');
        search.OpenNode('a', null, 0, 0);
        search.ExpandNode('a');
        search.OpenNode('b', 'a', 1, 0);
        search.NoPath();
        string text = file.ToString();
        var calls = Regex.Matches(text, "\"(\\w+)\":\"Promises.cs:(\\d+)\"").Cast<Match>()
            .Select(call => call.Groups[1].Value + (int.Parse(call.Groups[2].Value) - top));
        Require(string.Join(" ", calls) == "begin1 open4 expand3 path7 begin8 open11 expand10 path12", "the lines are the caller's: " + text);
        Require(text.Contains("\"g\":0,\"h\":5") && text.Contains("\"NE\"") && text.Contains("\"SE\""), "no argument is taken for a line or a file");
    }

    static void ThreadsLoseNothing(bool writesLater)
    {
        var file = new StringWriter();
        using (var recorder = RecorderOn(file))
        {
            recorder.WriteLater = writesLater;
            Parallel.For(0, 2000, i =>
            {
                recorder.Edit(2, 2, i % 3);
                var search = recorder.Begin(0, 0, 1, 1, agent: i);
                search.Expand(i, 0);
                search.NoPath();
            });
        }
        var agents = new Dictionary<string, string>();
        int whole = 0;
        foreach (Match line in Regex.Matches(file.ToString(), "\"(agent|expand)\":\\[?(\\d+).*\"search\":(\\d+)"))
        {
            if (line.Groups[1].Value == "agent") agents[line.Groups[3].Value] = line.Groups[2].Value;
            else if (agents[line.Groups[3].Value] == line.Groups[2].Value) whole++;
        }
        Require(whole == 2000, "each event has the id of its search");
    }

    static void NumbersReadBack()
    {
        var dice = new Random(1);
        double[] values = Enumerable.Range(0, 20000).Select(i => (dice.NextDouble() - 0.3) * Math.Pow(10, dice.Next(-9, 18)))
            .Concat(new[] { 0, 0.1, -0.5, 1 - 1e-16, 100 - 1e-14, 1e-6, 1.41421356f, 1e14 - 0.5 }).ToArray();
        var file = new StringWriter();
        var search = RecorderOn(file).Begin(0, 0, 1, 1);
        foreach (double value in values) search.OpenStart(value);
        search.NoPath();
        MatchCollection written = Regex.Matches(file.ToString(), "\"h\":([^,]*)");
        for (int i = 0; i < values.Length; i++)
        {
            string text = written[i].Groups[1].Value;
            Require(Math.Abs(double.Parse(text, CultureInfo.InvariantCulture) - values[i]) <= 4e-16 * Math.Abs(values[i]), text + " reads back");
        }
    }

    static void AFailingDiskSparesTheGame()
    {
        var closed = new StringWriter();
        closed.Dispose();
        using (var recorder = RecorderOn(closed))
        {
            recorder.WriteLater = true;
            recorder.Begin(0, 0, 1, 1).NoPath();
            while (recorder.WriteError == null) Thread.Sleep(1);
            recorder.Begin(0, 0, 1, 1).NoPath();
            Require(recorder.WriteError is ObjectDisposedException, "the error is kept");
        }
    }

    static void Main()
    {
        EventsMakeNoGarbage();
        ASearchThatThrowsIsWrittenAtOnce();
        TheFirstCallsAreNotedWithoutFolders();
        ThreadsLoseNothing(false);
        ThreadsLoseNothing(true);
        NumbersReadBack();
        AFailingDiskSparesTheGame();
    }
}
