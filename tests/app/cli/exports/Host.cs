// Plays the scripts of pathfinder_runs_test.cpp on exported pathfinders, each in the namespace of its name.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;

static class Host
{
    delegate bool Find<Point>(int startX, int startY, int goalX, int goalY, List<Point> path);

    static void Main(string[] files)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        foreach (string name in files.Select(Path.GetFileNameWithoutExtension))
        {
            Type type = Type.GetType(name + ".TunedPathfinder");
            typeof(Host).GetMethod("Play").MakeGenericMethod(type.GetNestedType("Point")).Invoke(null, new object[] { name, type });
        }
    }

    public static void Play<Point>(string name, Type type)
    {
        float[][] lines = File.ReadLines(name + ".script").Select(line => line.Split(' ').Select(float.Parse).ToArray()).ToArray();
        object finder = Activator.CreateInstance(type, (int)lines[0][0], (int)lines[0][1], lines[1]);
        var find = (Find<Point>)Delegate.CreateDelegate(typeof(Find<Point>), finder, "FindPath");
        FieldInfo table = type.GetField("table", BindingFlags.NonPublic | BindingFlags.Instance);
        var path = new List<Point>(lines[1].Length);
        foreach (float[] step in lines.Skip(2))
        {
            if (step.Length == 3)
            {
                type.GetMethod("SetCost").Invoke(finder, new object[] { (int)step[0], (int)step[1], step[2] });
                continue;
            }
            object before = table?.GetValue(finder);
            find((int)step[0], (int)step[1], (int)step[2], (int)step[3], path);
            long allocated = GC.GetAllocatedBytesForCurrentThread();
            find((int)step[0], (int)step[1], (int)step[2], (int)step[3], path);
            if (GC.GetAllocatedBytesForCurrentThread() != allocated) throw new Exception("A query allocated.");
            var words = new ArrayList { type.GetProperty("Cost").GetValue(finder), type.GetProperty("Expanded").GetValue(finder), before == table?.GetValue(finder) ? 0 : 1 };
            foreach (Point point in path) words.AddRange(typeof(Point).GetFields().Select(field => field.GetValue(point)).ToArray());
            Console.WriteLine(string.Join(" ", words.ToArray()));
        }
    }
}
