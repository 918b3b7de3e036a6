// The user's buildings and the models of markers as objects of the scene, and the markers
// themselves. Scattered objects are too many for that, and are the Terrain's trees.
using System.Linq;
using UnityEngine;

namespace ComarcaImport
{
    static class Objects
    {
        const int ColourSteps = 16;

        public static void Place(Export export, Materials materials, Level level)
        {
            foreach (var kind in export.Kit.objects.Where(item => item.kind != "scatter")
                         .GroupBy(item => item.name))
            {
                var group = level.Group("Models of " + kind.Key);
                var names = new Names(kind.Key);
                foreach (var entry in kind) PlaceModels(export, materials, level, group, names, entry);
            }
            if (export.Kit.markers.Length > 0) PlaceMarkers(export.Kit, level);
        }

        static void PlaceModels(Export export, Materials materials, Level level, GameObject group,
                                Names names, Kit.Species entry)
        {
            var dressing = new Dressing
            {
                MaterialOf = (finish, colour) => materials.Plant(entry.texture, colour),
                ColourSteps = ColourSteps,
                IsTwoSided = entry.is_foliage,
            };
            var model = new Model(export.BuiltArtFolder + "Meshes/" + entry.node + ".asset",
                                  export.ObjectMeshes.Read(entry.node + "_lod0"), dressing);
            var own = export.Replacement(entry);
            foreach (var matrix in export.Matrices(entry))
            {
                var place = new Vector3(matrix[0, 3], matrix[1, 3], -matrix[2, 3]);
                var holder = level.Child(group, names.Next(null), place + export.Kit.Offset);
                holder.transform.rotation =
                    Quaternion.LookRotation(new Vector3(-matrix[0, 2], 0, matrix[2, 2]));
                holder.transform.localScale = new Vector3(matrix[1, 1], matrix[1, 1], matrix[1, 1]);
                level.Instantiate(own, holder);
                model.ShowOn(holder).enabled = own == null;
                holder.Ensure<MeshCollider>().sharedMesh = own == null ? model.Mesh : null;
            }
        }

        // An object has only one tag in Unity, so each of a marker's is an empty child.
        static void PlaceMarkers(Kit kit, Level level)
        {
            var group = level.Group("Markers");
            var names = new Names("marker");
            foreach (var marker in kit.markers)
            {
                var holder = level.Child(group, names.Next(marker.name), kit.InScene(marker.position));
                holder.transform.rotation = Quaternion.LookRotation(Kit.Point(marker.facing));
                foreach (var tag in marker.tags)
                    level.Child(holder, "Tag " + tag, holder.transform.position);
            }
        }
    }
}
