// The kit's meshes in the scene: castles, villages, bridges, walls, roads and water.
using System.Linq;
using UnityEngine;
using UnityEngine.Rendering;

namespace ComarcaImport
{
    class Structures
    {
        const int ColourSteps = 16;
        /// The far mesh takes over this far from a structure, at Unity's usual field of view.
        const float NearMetres = 400;
        const float ViewHeightPerMetre = 1.155f;  // 2 tan(60 degrees / 2)
        /// The far mesh is drawn up to this many times that distance.
        const float CullDistances = 50;

        readonly Export export;
        readonly Level level;
        readonly Dressing dressing;

        public static void Raise(Export export, Materials materials, Level level)
        {
            var structures = new Structures(export, materials, level);
            foreach (var kind in export.Kit.structures.GroupBy(item => item.kind))
            {
                var group = level.Group(Names.OfGroup(kind.Key));
                var names = new Names(kind.Key);
                // A node's number shifts when another structure is added, so it makes a poor name.
                foreach (var item in kind)
                {
                    var name = names.Next(item.name == item.node ? null : item.name);
                    structures.Add(group, name, item);
                }
            }
            if (export.WaterMeshes.Has("water")) structures.AddWater(materials.Water());
        }

        Structures(Export export, Materials materials, Level level)
        {
            this.export = export;
            this.level = level;
            dressing = new Dressing { MaterialOf = materials.Building, ColourSteps = ColourSteps };
        }

        void Add(GameObject group, string name, Kit.Structure item)
        {
            var stem = export.BuiltFolder + "Meshes/" + Assets.Stem(item.kind + " " + name);
            var shape = export.NearMeshes.Read(item.node);
            bool isWays = item.kind == "ways";
            if (isWays) new Drape(export, level.Data).Apply(shape);
            var near = new Model(stem + ".asset", shape, dressing);
            var holder = level.Child(group, name, shape.Position);
            if (isWays)
            {
                // The ground just under a ribbon is its collider, and should not lie in its shadow.
                near.ShowOn(holder).shadowCastingMode = ShadowCastingMode.Off;
                return;
            }
            var far = !export.FarMeshes.Has(item.node) ? near
                : new Model(stem + "_far.asset", export.FarMeshes.Read(item.node), dressing);
            SetLods(holder, near, far);
            var collider = holder.Ensure<MeshCollider>();
            collider.sharedMesh = null;  // so that it takes up a mesh that has changed in place
            collider.sharedMesh = far.Mesh;
        }

        void SetLods(GameObject holder, Model near, Model far)
        {
            var size = near.Mesh.bounds.size;
            float span = Mathf.Max(size.x, Mathf.Max(size.y, size.z));
            float screenHeight = span / (ViewHeightPerMetre * (span + NearMetres));
            var group = holder.Ensure<LODGroup>();
            group.SetLODs(new[]
            {
                Lod(holder, "Near", near, screenHeight),
                Lod(holder, "Far", far, screenHeight / CullDistances),
            });
            group.RecalculateBounds();
        }

        LOD Lod(GameObject holder, string name, Model model, float screenHeight)
        {
            var child = level.Child(holder, name, holder.transform.position);
            return new LOD(screenHeight, new Renderer[] { model.ShowOn(child) });
        }

        void AddWater(Material material)
        {
            var shape = export.WaterMeshes.Read("water");
            var model = new Model(export.BuiltFolder + "Meshes/water.asset", shape,
                                  new Dressing { MaterialOf = (finish, colour) => material });
            var holder = level.Part("Water", shape.Position);
            model.ShowOn(holder).shadowCastingMode = ShadowCastingMode.Off;
        }
    }
}
