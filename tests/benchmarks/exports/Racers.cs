// The C# part of race.py: race.exe NAME..., in a folder with the course. Each export is in the namespace of its name.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;

static class Racers
{
    // Returns the path's cost.
    delegate double Racer(int[] query, out int expanded);
    delegate bool Find<Point>(int startX, int startY, int goalX, int goalY, List<Point> path);

    static int width, height;
    static int[] cells;

    static double Now() { return Process.GetCurrentProcess().TotalProcessorTime.TotalSeconds; }
    static bool IsFree(int x, int y) { return x >= 0 && y >= 0 && x < width && y < height && cells[y * width + x] > 0; }

    struct Entry { public double f; public int cell; }

    // A* as the textbooks have it, with a binary heap and arrays.
    static double Plain(int[] query, out int expanded)
    {
        int start = query[1] * width + query[0], goal = query[3] * width + query[2];
        var g = new double[cells.Length];
        var parent = new int[cells.Length];
        var closed = new bool[cells.Length];
        var heap = new List<Entry> { new Entry { cell = start } };
        for (expanded = 0; heap[0].cell != goal;)
        {
            int cell = heap[0].cell, place = 0, x = cell % width, y = cell / width;
            Entry last = heap[heap.Count - 1];
            for (int child = 1; child < heap.Count - 1; place = child, child = 2 * place + 1)
            {
                if (heap[child + 1].f < heap[child].f) ++child;
                if (heap[child].f >= last.f) break;
                heap[place] = heap[child];
            }
            heap[place] = last;
            heap.RemoveAt(heap.Count - 1);
            if (closed[cell]) continue;
            closed[cell] = true;
            ++expanded;
            for (int i = 0; i < 9; ++i)
            {
                int toX = x + i % 3 - 1, toY = y + i / 3 - 1, other = toY * width + toX;
                if (!IsFree(toX, toY) || !IsFree(toX, y) || !IsFree(x, toY) || closed[other]) continue;
                double cost = g[cell] + (toX == x || toY == y ? 1 : Math.Sqrt(2));
                if (g[other] > 0 && cost >= g[other]) continue;
                g[other] = cost;
                parent[other] = cell;
                int dx = Math.Abs(toX - query[2]), dy = Math.Abs(toY - query[3]);
                var entry = new Entry { f = cost + Math.Max(dx, dy) + (Math.Sqrt(2) - 1) * Math.Min(dx, dy), cell = other };
                heap.Add(entry);
                for (place = heap.Count - 1; place > 0 && entry.f < heap[(place - 1) / 2].f; place = (place - 1) / 2)
                    heap[place] = heap[(place - 1) / 2];
                heap[place] = entry;
            }
        }
        for (var path = new List<int> { goal }; path[path.Count - 1] != start;) path.Add(parent[path[path.Count - 1]]);
        return g[goal];
    }

    public static Delegate Whole<Point>(Type type)
    {
        object finder = Activator.CreateInstance(type, width, height, Array.ConvertAll(cells, cell => (float)cell));
        var find = (Find<Point>)Delegate.CreateDelegate(typeof(Find<Point>), finder, "FindPath");
        var cost = (Func<double>)Delegate.CreateDelegate(typeof(Func<double>), finder, "get_Cost");
        var count = (Func<int>)Delegate.CreateDelegate(typeof(Func<int>), finder, "get_Expanded");
        var path = new List<Point>();
        return new Racer((int[] query, out int expanded) =>
        {
            find(query[0], query[1], query[2], query[3], path);
            expanded = count();
            return cost();
        });
    }

    static Racer Make(string name)
    {
        if (name == "plain") return Plain;
        Type type = Type.GetType(name + ".TunedPathfinder");
        return (Racer)typeof(Racers).GetMethod("Whole").MakeGenericMethod(type.GetNestedType("Point")).Invoke(null, new object[] { type });
    }

    static void Main(string[] exports)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        int[][] lines = File.ReadLines("course").Select(line => line.Split(' ').Select(int.Parse).ToArray()).ToArray();
        width = lines[0][0];
        height = lines[0][1];
        cells = lines[1];
        int[][] queries = lines.Skip(2).ToArray();
        var racers = new[] { "plain" }.Concat(exports).Select(name =>
        {
            double began = Now();
            Racer race = Make(name);
            return new { name, race, build = Now() - began, laps = new List<double>() };
        }).ToList();
        int expanded = 0;
        for (int lap = 0; lap < 4; ++lap)
        {
            foreach (var racer in racers)
            {
                // A quick racer runs the course again, until the clock can tell.
                int runs = 0;
                double began = Now();
                for (; Now() - began < 0.2; ++runs)
                    foreach (int[] query in queries) racer.race(query, out expanded);
                if (lap > 0) racer.laps.Add((Now() - began) / runs / queries.Length);
            }
        }
        foreach (var racer in racers)
        {
            var answers = queries.Select(query => new { cost = racer.race(query, out expanded), expanded }).ToList();
            Console.WriteLine("{0} {1} {2} {3} {4}", racer.name, racer.build, racer.laps.OrderBy(lap => lap).ElementAt(1),
                answers.Average(answer => answer.expanded), string.Join(" ", answers.Select(answer => answer.cost)));
        }
    }
}
