// Rivers, roads and lanes as disabled LineRenderers, the stock component that holds a path and its
// widths, and the place where a walk may start.
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace ComarcaImport
{
    static class Routes
    {
        const float StepMetres = 4;

        public static void Lay(Kit kit, Level level)
        {
            foreach (var kind in kit.splines.Where(IsLine).GroupBy(item => item.kind))
            {
                var group = level.Group(Names.OfGroup(kind.Key));
                var names = new Names(kind.Key);
                foreach (var spline in kind)
                {
                    var name = names.Next(spline.name == spline.kind ? null : spline.name);
                    Trace(level.Child(group, name, kit.InScene(spline.points)), kit, spline);
                }
            }
            if (kit.start.Length > 0) MarkStart(kit, level);
        }

        static bool IsLine(Kit.Spline spline) => spline.widths.Length > 1;

        static void Trace(GameObject holder, Kit kit, Kit.Spline spline)
        {
            var first = kit.InScene(spline.points);
            var points = new List<Vector3> { first };
            var distances = new float[spline.widths.Length];
            for (int i = 1; i < distances.Length; i++)
                distances[i] = distances[i - 1] + AddCurve(points, kit, spline, i);
            float length = Mathf.Max(distances.Last(), Mathf.Epsilon);

            bool isNew = holder.GetComponent<LineRenderer>() == null;
            var line = holder.Ensure<LineRenderer>();
            if (isNew) line.enabled = false;
            line.useWorldSpace = false;
            line.positionCount = points.Count;
            line.SetPositions(points.Select(point => point - first).ToArray());
            line.widthMultiplier = 1;
            var keys =
                distances.Select((along, i) => new Keyframe(along / length, spline.widths[i]));
            line.widthCurve = new AnimationCurve(keys.ToArray());
        }

        // Adds the Bezier curve that leads to point `end`, and returns its length.
        static float AddCurve(List<Vector3> points, Kit kit, Kit.Spline spline, int end)
        {
            var from = kit.InScene(spline.points, end - 1);
            var to = kit.InScene(spline.points, end);
            var leaving = from + Kit.Point(spline.tangents, end - 1) / 3;
            var arriving = to - Kit.Point(spline.tangents, end) / 3;
            int steps = Mathf.Max(1, Mathf.CeilToInt((to - from).magnitude / StepMetres));
            float length = 0;
            for (int step = 1; step <= steps; step++)
            {
                float t = (float)step / steps, s = 1 - t;
                var point = s * s * (s * from + 3 * t * leaving) +
                            t * t * (3 * s * arriving + t * to);
                length += (point - points[points.Count - 1]).magnitude;
                points.Add(point);
            }
            return length;
        }

        static void MarkStart(Kit kit, Level level)
        {
            var facing = new Vector3(kit.start_facing.First(), 0, -kit.start_facing.Last());
            var name = kit.has_level_start ? "Start" : "Tile start";
            level.Part(name, kit.InScene(kit.start)).transform.rotation =
                Quaternion.LookRotation(facing);
        }
    }
}
