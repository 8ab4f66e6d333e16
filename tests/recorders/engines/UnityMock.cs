// The parts of Unity's scripting API that the component calls, with their names and types and no behavior.
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 up { get { return new Vector3(0, 1, 0); } }
        public static Vector3 operator -(Vector3 a, Vector3 b) { return new Vector3(a.x - b.x, a.y - b.y, a.z - b.z); }
        public static Vector3 operator *(Vector3 a, float d) { return new Vector3(a.x * d, a.y * d, a.z * d); }
        public static float Distance(Vector3 a, Vector3 b) { Vector3 d = a - b; return (float)Math.Sqrt(d.x * d.x + d.y * d.y + d.z * d.z); }
        public override int GetHashCode() { return x.GetHashCode() ^ y.GetHashCode() << 2 ^ z.GetHashCode() >> 2; }
    }

    public class Object { public string name { get; set; } }
    public class Behaviour : Object { public bool isActiveAndEnabled { get; set; } }
    public class MonoBehaviour : Behaviour { }
    public class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public static class Application { public static string persistentDataPath { get { return "."; } } }
    public static class Time { public static float time { get; set; } }

    public static class Debug
    {
        public static void Log(object message) { Console.WriteLine(message); }
        public static void LogWarning(object message) { Console.WriteLine(message); }
    }

    public static class Resources
    {
        public static readonly List<Object> Scene = new List<Object>();

        public static T[] FindObjectsOfTypeAll<T>() where T : Object { return Scene.ConvertAll(item => (T)item).ToArray(); }
    }
}

namespace UnityEngine.AI
{
    public enum NavMeshPathStatus { PathComplete, PathPartial, PathInvalid }
    public sealed class NavMeshPath { public Vector3[] corners { get; set; } }
    public struct OffMeshLinkData { public bool valid { get; set; } public Vector3 startPos { get; set; } }
    public struct NavMeshBuildSettings { public float agentClimb { get; set; } }
    public struct NavMeshTriangulation { public Vector3[] vertices; public int[] indices, areas; }

    public static class NavMesh
    {
        public static NavMeshTriangulation Current;

        public static NavMeshTriangulation CalculateTriangulation() { return Current; }
        public static float GetAreaCost(int areaIndex) { return 1; }
        public static NavMeshBuildSettings GetSettingsByID(int agentTypeID) { return new NavMeshBuildSettings { agentClimb = 0.4f }; }
    }

    public sealed class NavMeshAgent : Behaviour
    {
        public int agentTypeID, areaMask = -1;
        public float baseOffset, speed = 3, stoppingDistance, remainingDistance;
        public bool hasPath, pathPending, isStopped, isOnOffMeshLink;
        public Vector3 nextPosition, destination, steeringTarget;
        public NavMeshPath path;
        public NavMeshPathStatus pathStatus;
        public OffMeshLinkData nextOffMeshLinkData;

        public bool isOnNavMesh { get { return true; } }
        public float GetAreaCost(int areaIndex) { return 1; }
    }
}
