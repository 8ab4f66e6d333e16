// Add this component to one object in a scene, and it records the NavMeshAgents and the navmesh for pathscope.
using System;
using System.Collections.Generic;
using System.IO;
using UnityEngine;
using UnityEngine.AI;
using Point = PathscopeRecorder.Point;

// Unity searches out of sight, so this watches each agent for a new path, and no search has a time.
// Wherever an agent may rightly be somewhere else than on its recorded path, it is written as idle.
[AddComponentMenu("Navigation/Pathscope NavMesh Recorder")]
public sealed class PathscopeNavMeshRecorder : MonoBehaviour
{
    [Tooltip("The trace. A name without a folder goes into Application.persistentDataPath.")]
    public string fileName = "pathscope.jsonl";
    [Tooltip("Reads the navmesh again before each new path, which is slow on a large one. Turn it off if nothing carves or rebuilds the navmesh.")]
    public bool navMeshChanges = true;

    sealed class Watched
    {
        public NavMeshAgent agent;
        public string name;
        // The path in the trace, the destination that it is for, and the version of the navmesh that it was found on.
        public List<Vector3> corners = new List<Vector3>();
        public Vector3? destination;
        public int meshVersion;
    }

    // A frame of the trace is a sixtieth of a second of game time, so that a pause or a fast screen makes nobody look stuck.
    const int FramesInSecond = 60;
    const float Near = 0.1f;

    PathscopeRecorder recorder;
    readonly List<Watched> watched = new List<Watched>();
    readonly HashSet<NavMeshAgent> known = new HashSet<NavMeshAgent>();
    long frame = -1, nextScan, meshFrame = -1;
    int agentCount, meshVersion, meshHash, usedAreas;
    int? agentType;
    bool hasSeveralTypes;

    void Start()
    {
        string path = Path.Combine(Application.persistentDataPath, fileName);
        try { recorder = new PathscopeRecorder(path) { WriteLater = true }; }
        catch (Exception error)
        {
            Debug.LogWarning("pathscope cannot record: " + error.Message);
            return;
        }
        Debug.Log("pathscope records to " + path);
    }

    void OnApplicationPause(bool isPaused) { if (isPaused) Quietly(() => recorder.Flush()); }

    void OnDestroy()
    {
        Quietly(() => recorder.Dispose());
        recorder = null;
    }

    void Quietly(Action write)
    {
        try { if (recorder != null) write(); }
        catch (IOException error) { Debug.LogWarning("pathscope cannot write its trace: " + error.Message); }
    }

    void LateUpdate()
    {
        long now = (long)(Time.time * FramesInSecond);
        if (recorder == null || now == frame) return;
        recorder.Frame = frame = now;
        if (frame >= nextScan) Scan();
        foreach (Watched one in watched)
            if (one.agent != null && one.agent.isActiveAndEnabled && one.agent.isOnNavMesh) Watch(one);
    }

    void Scan()
    {
        nextScan = frame + FramesInSecond / 2;
        watched.RemoveAll(one => one.agent == null);
        known.RemoveWhere(agent => agent == null);
        foreach (NavMeshAgent agent in Resources.FindObjectsOfTypeAll<NavMeshAgent>())
        {
            if (!agent.isActiveAndEnabled || !known.Add(agent)) continue;
            agentType = agentType ?? agent.agentTypeID;
            if (agent.agentTypeID != agentType && !hasSeveralTypes)
            {
                hasSeveralTypes = true;
                Debug.LogWarning("pathscope: Unity exports the navmeshes of all agent types as one, so paths are shown but not checked against it.");
            }
            watched.Add(new Watched { agent = agent, name = agent.name + " " + ++agentCount });
        }
        if (agentType != null) ReadNavMesh();
    }

    void Watch(Watched one)
    {
        NavMeshAgent agent = one.agent;
        Vector3 feet = agent.nextPosition - Vector3.up * agent.baseOffset;
        recorder.Position(one.name, feet.x, feet.y, feet.z);
        if (agent.pathPending || !agent.hasPath || agent.pathStatus == NavMeshPathStatus.PathInvalid)
        {
            one.destination = null;
            recorder.Idle(one.name);
            return;
        }
        // A path that Unity has bent is a search only if the navmesh has changed. Otherwise it is avoidance.
        bool isOnPath = HasCorner(one.corners, agent.steeringTarget);
        bool isNew = one.destination == null || Vector3.Distance(one.destination.Value, agent.destination) > Near;
        if (!agent.isOnOffMeshLink && (isNew || (!isOnPath && one.meshVersion != meshVersion)))
        {
            RecordPath(one);
            isOnPath = true;
        }
        if (!isOnPath || agent.isStopped || agent.speed <= 0 || agent.isOnOffMeshLink || agent.remainingDistance <= agent.stoppingDistance + Near)
            recorder.Idle(one.name);
    }

    void RecordPath(Watched one)
    {
        NavMeshAgent agent = one.agent;
        ReadNavMesh();
        one.destination = agent.destination;
        one.meshVersion = meshVersion;
        one.corners.Clear();
        // The triangulation has no links, so a path is recorded as far as its first.
        OffMeshLinkData link = agent.nextOffMeshLinkData;
        foreach (Vector3 corner in agent.path.corners)
        {
            one.corners.Add(corner);
            if (link.valid && Vector3.Distance(corner, link.startPos) < Near) break;
        }
        if (one.corners.Count == 0) return;
        Vector3 end = one.corners[one.corners.Count - 1];
        bool isWhole = agent.pathStatus == NavMeshPathStatus.PathComplete && !link.valid && !hasSeveralTypes;
        recorder.Algorithm = HasOwnCosts(agent) ? "filtered" : "astar";
        recorder.Result(PointOf(one.corners[0]), PointOf(isWhole ? end : agent.destination), one.corners.ConvertAll<Point>(PointOf), one.name,
            isWhole ? null : "partial");
    }

    bool HasOwnCosts(NavMeshAgent agent)
    {
        for (int area = 0; area < 32; area++)
            if ((usedAreas >> area & 1) != 0 && ((agent.areaMask >> area & 1) == 0 || agent.GetAreaCost(area) != NavMesh.GetAreaCost(area))) return true;
        return false;
    }

    void ReadNavMesh()
    {
        if (meshFrame == frame || (meshVersion > 0 && !navMeshChanges)) return;
        meshFrame = frame;
        NavMeshTriangulation mesh = NavMesh.CalculateTriangulation();
        int hash = mesh.indices.Length;
        foreach (int index in mesh.indices) hash = unchecked(hash * 31 + mesh.vertices[index].GetHashCode());
        foreach (int area in mesh.areas) hash = unchecked(hash * 31 + area);
        if (mesh.indices.Length == 0 || (meshVersion > 0 && hash == meshHash)) return;
        meshHash = hash;
        meshVersion++;
        var graph = new PathscopeRecorder.Graph { Up = "y", Climb = NavMesh.GetSettingsByID(agentType.Value).agentClimb };
        for (int i = 0; i < mesh.areas.Length; i++)
        {
            usedAreas |= 1 << mesh.areas[i];
            graph.AddFace(NavMesh.GetAreaCost(mesh.areas[i]), PointOf(mesh.vertices[mesh.indices[3 * i]]),
                PointOf(mesh.vertices[mesh.indices[3 * i + 1]]), PointOf(mesh.vertices[mesh.indices[3 * i + 2]]));
        }
        recorder.SetGraph(graph);
    }

    static bool HasCorner(List<Vector3> corners, Vector3 point)
    {
        foreach (Vector3 corner in corners)
            if (Math.Abs(corner.x - point.x) < Near && Math.Abs(corner.z - point.z) < Near) return true;
        return false;
    }

    static Point PointOf(Vector3 point) { return new Point(point.x, point.y, point.z); }
}
