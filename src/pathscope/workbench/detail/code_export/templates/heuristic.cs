// From pathscope: @FLAGS@
using System;

public static class Tuned
{
#if LANDMARKS
    static readonly int[] rows = new int[@CELLS@];
    static readonly double[] costs = new double[@COSTS@];

    static bool isLoaded;

    // Call once, before any search. Throws for the file of another map.
    public static void LoadLandmarks(byte[] file)
    {
        long sum = 0;
        for (int i = 0; i < rows.Length && file.LongLength == @BYTES@L; ++i)
            sum = (sum * 31 + (BitConverter.ToInt32(file, i * 4) < 0 ? 0 : 1)) % 1000000007;
        if (file.LongLength != @BYTES@L || sum != @CHECKSUM@)
            throw new ArgumentException("These landmarks were made for another map.");
        isLoaded = true;
        Buffer.BlockCopy(file, 0, rows, 0, rows.Length * 4);
        Buffer.BlockCopy(file, rows.Length * 4, costs, 0, costs.Length * 8);
    }

    // It is -1 for a wall, outside the map and without tables, where H does without the landmarks.
    static int LandmarkRow(@ROW_PARAMETERS@)
    {
        return !isLoaded || @OUTSIDE@ ? -1 : rows[(int)(@INDEX@)];
    }

    // Whether the tables hold for your map. You may add walls and raise costs. A wall of theirs that is
    // gone fails this check. Cheaper ground breaks them too, which it cannot see.
    public static bool LandmarksFit(Func<@KEY_TYPES@, bool> isFree)
    {
        @EVERY_PLACE@
            if (isFree(@HERE_KEY@) && LandmarkRow(@HERE_KEY@) < 0) return false;
        return true;
    }

    static double LandmarkBound(@BOUND_PARAMETERS@)
    {
        int here = LandmarkRow(@HERE_KEY@) * @COLUMNS@, goal = LandmarkRow(@GOAL_KEY@) * @COLUMNS@;
        if (here < 0 || goal < 0) return 0;
        double bound = 0;
        for (int i = 0; i < @COUNT@; ++i)
            bound = Math.Max(bound, Math.Max(costs[here + i] - costs[goal + i], costs[goal + @REVERSE@ + i] - costs[here + @REVERSE@ + i]));
        return bound;
    }

#endif
#if LINKS
    // What the way costs at least, with no walls and none of the links below.
    static double OverGround(@ENDS@)
    {
@GROUND_VARIABLES@        return @GROUND_ESTIMATE@;
    }

    // The entrance, the exit and the cost of each link that is cheaper than open ground.
    static readonly double[,] links = {
@LINKS@    };

    // Each thread keeps the least cost to its last goal from each entrance.
    [ThreadStatic] static double[] onward, last_goal;

    // Dijkstra's algorithm over the links alone.
    static void AimLinks(@GOAL_PARAMETERS@)
    {
        last_goal = new[] { @GOAL@ };
        onward = new double[@LINK_COUNT@];
        var settled = new bool[@LINK_COUNT@];
        for (int i = 0; i < @LINK_COUNT@; ++i) onward[i] = links[i, @COST@] + OverGround(@EXIT@, @GOAL@);
        for (int left = @LINK_COUNT@; left > 0; --left)
        {
            int best = 0;
            for (int i = 0; i < @LINK_COUNT@; ++i)
                if (!settled[i] && (settled[best] || onward[i] < onward[best])) best = i;
            settled[best] = true;
            for (int i = 0; i < @LINK_COUNT@; ++i)
                onward[i] = Math.Min(onward[i], links[i, @COST@] + OverGround(@EXIT@, @BEST_ENTRANCE@) + onward[best]);
        }
    }

    static double ThroughLinks(@ENDS@)
    {
        if (onward == null || @GOAL_DIFFERS@) AimLinks(@GOAL@);
        double least = OverGround(@HERE@, @GOAL@);
        for (int i = 0; i < @LINK_COUNT@; ++i)
            if (onward[i] < least) least = Math.Min(least, OverGround(@HERE@, @ENTRANCE@) + onward[i]);
        return least;
    }

#endif
@FUNCTIONS@    // H, with its weight.@NOTE@
    public static double Heuristic(@PARAMETERS@)
    {
@VARIABLES@        return @ESTIMATE@;
    }

    // `order` counts up whenever a cell is opened or improved.
    public struct OpenCell
    {
        public double @AXES@, g, f;
        public long order;
    }

    static double TieRank(OpenCell cell, @QUERY@)
    {
        return @RANK@;
    }

    // Whether a leaves the open list before b. Sums of doubles miss a tie by a hair, hence the margin.
    public static bool ComesFirst(OpenCell a, OpenCell b, @QUERY@)
    {
        if (Math.Abs(a.f - b.f) > @MARGIN@) return a.f < b.f;
        double lead = TieRank(a, @QUERY_NAMES@) - TieRank(b, @QUERY_NAMES@);
        return Math.Abs(lead) > @MARGIN@ ? lead < 0 : a.order @AGE@ b.order;
    }
}
