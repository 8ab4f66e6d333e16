// Plays the scene that engines_check.py describes against the mock of Unity, and writes pathscope.jsonl.
using System.Collections.Generic;
using System.Reflection;
using UnityEngine;
using UnityEngine.AI;

static class UnityScene
{
    static readonly Vector3 Start = new Vector3(2, 0, 2), Corner = new Vector3(10, 0, 10), Goal = new Vector3(13, 0, 18), Island = new Vector3(35, 0, 5);

    // Each square has vertices of its own, as each of Unity's tiles has.
    static void Bake(params int[] squareCorners)
    {
        var vertices = new List<Vector3>();
        var indices = new List<int>();
        for (int i = 0; i < squareCorners.Length; i += 2)
        {
            foreach (int index in new[] { 0, 1, 3, 0, 3, 2 }) indices.Add(vertices.Count + index);
            for (int k = 0; k < 4; k++) vertices.Add(new Vector3(squareCorners[i] + k % 2 * 10, 0, squareCorners[i + 1] + k / 2 * 10));
        }
        NavMesh.Current = new NavMeshTriangulation { vertices = vertices.ToArray(), indices = indices.ToArray(), areas = new int[indices.Count / 3] };
    }

    static NavMeshAgent Spawn(string name, params Vector3[] corners)
    {
        var agent = new NavMeshAgent { name = name, isActiveAndEnabled = true, pathPending = true, nextPosition = Start, steeringTarget = corners[1],
            destination = corners[corners.Length - 1], path = new NavMeshPath { corners = corners } };
        Resources.Scene.Add(agent);
        return agent;
    }

    static void Step(NavMeshAgent agent)
    {
        Vector3[] corners = agent.path.corners;
        float distance = Vector3.Distance(agent.nextPosition, agent.steeringTarget);
        agent.remainingDistance = Vector3.Distance(agent.nextPosition, corners[corners.Length - 1]);
        if (agent.isStopped || agent.remainingDistance <= agent.stoppingDistance) return;
        if (distance > 0.1f)
        {
            agent.nextPosition -= (agent.nextPosition - agent.steeringTarget) * (0.1f / distance);
            return;
        }
        agent.nextPosition = agent.steeringTarget;
        agent.isOnOffMeshLink = agent.nextOffMeshLinkData.valid;
        agent.steeringTarget = corners[corners.Length - 1];
    }

    static void Send(object component, string message)
    {
        component.GetType().GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(component, null);
    }

    static void Main()
    {
        Bake(0, 0, 10, 0, 10, 10, 30, 0);
        Vector3 shore = new Vector3(20, 0, 5);
        Spawn("walker", Start, Corner, Goal).stoppingDistance = 4;
        NavMeshAgent jammed = Spawn("jammed", Start, Corner, Goal), resting = Spawn("resting", Start, Corner, Goal);
        Spawn("jumper", Start, shore, Island).nextOffMeshLinkData = new OffMeshLinkData { valid = true, startPos = shore };
        NavMeshAgent stranded = Spawn("stranded", Start, shore);
        stranded.destination = Island;
        stranded.pathStatus = NavMeshPathStatus.PathPartial;

        var component = new PathscopeNavMeshRecorder();
        Send(component, "Start");
        for (int frame = 0; frame < 500; frame++)
        {
            Time.time = (frame + 0.5f) / 60;
            resting.isStopped = frame > 15;
            // An obstacle stops carving, and the very next path crosses its ground.
            if (frame == 400) Bake(0, 0, 10, 0, 10, 10, 30, 0, 20, 0);
            if (frame == 400) Spawn("late", Start, Island);
            foreach (NavMeshAgent agent in Resources.Scene)
            {
                agent.pathPending = frame < 3;
                agent.hasPath = !agent.pathPending;
                if (agent.hasPath && (agent != jammed || frame < 70)) Step(agent);
            }
            Send(component, "LateUpdate");
        }
        Send(component, "OnDestroy");
    }
}
