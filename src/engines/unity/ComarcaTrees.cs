// The Terrain's trees: the kit's trees and scattered objects with their levels of detail, or
// sprites without a kit.
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace ComarcaImport
{
    static class Trees
    {
        /// The share of the screen's height below which each level of detail ends.
        static readonly float[] LodScreenHeights = { 0.25f, 0.06f, 0.004f };
        /// Each shade of leaf costs a draw call, so there are few.
        const int LeafColourSteps = 8;
        /// The trunk's collider reaches this share of the tree's height.
        const float TrunkShare = 0.6f;

        /// Trees of prefabs from outside the export are the user's, and stay.
        public static void Plant(Export export, Materials materials, TerrainData data)
        {
            var prototypes = new List<TreePrototype>();
            var trees = new List<TreeInstance>();
            var objects = new List<TreeInstance>();
            if (export.Kit != null)
            {
                foreach (var species in export.Kit.species.Where(item => item.count > 0))
                {
                    trees.AddRange(Instances(export, species, prototypes.Count));
                    prototypes.Add(Prototype(export, materials, species, export.PlantMeshes));
                }
                foreach (var entry in export.Kit.objects.Where(item => item.kind == "scatter"))
                {
                    objects.AddRange(Instances(export, entry, prototypes.Count));
                    prototypes.Add(Prototype(export, materials, entry, export.ObjectMeshes));
                }
            }
            else if (export.Manifest.species.Length > 0)
            {
                trees.AddRange(SpriteTrees.Instances(export));
                prototypes.AddRange(SpriteTrees.Prototypes(export, materials));
            }
            KeepUsersTrees(export, data, prototypes, trees);
            // No tree may refer to a prototype while the list of them changes.
            data.SetTreeInstances(new TreeInstance[0], false);
            data.treePrototypes = prototypes.ToArray();
            data.RefreshPrototypes();
            data.SetTreeInstances(trees.ToArray(), true);
            // Objects may float or be sunk, so they are not snapped to the ground.
            data.SetTreeInstances(data.treeInstances.Concat(objects).ToArray(), false);
        }

        /// The `offset` is in metres from the Terrain's corner.
        public static TreeInstance Instance(Export export, int prototype, Vector3 offset,
                                            float widthScale, float heightScale, float radians)
        {
            var size = export.Manifest.size;
            return new TreeInstance
            {
                position = new Vector3(offset.x / size.x, offset.y / size.y, offset.z / size.z),
                prototypeIndex = prototype,
                widthScale = widthScale,
                heightScale = heightScale,
                rotation = Mathf.Repeat(radians, 2 * Mathf.PI),
                color = Color.white,
                lightmapColor = Color.white,
            };
        }

        static IEnumerable<TreeInstance> Instances(Export export, Kit.Species species,
                                                   int prototype)
        {
            var corner = export.Manifest.position - export.Kit.Offset;
            foreach (var matrix in export.Matrices(species))
            {
                var position = new Vector3(matrix[0, 3], matrix[1, 3], -matrix[2, 3]);
                // The tree's own east, as east and south. A turn in Unity takes east to south.
                var east = new Vector2(matrix[0, 0], matrix[2, 0]);
                yield return Instance(export, prototype, position - corner,
                                      east.magnitude, matrix[1, 1], Mathf.Atan2(east.y, east.x));
            }
        }

        static TreePrototype Prototype(Export export, Materials materials, Kit.Species entry,
                                       Glb meshes)
        {
            var own = export.Replacement(entry);
            return new TreePrototype
            {
                prefab = own != null ? own : Prefab(export, materials, entry, meshes),
            };
        }

        static GameObject Prefab(Export export, Materials materials, Kit.Species species, Glb meshes)
        {
            var name = species.kind == "scatter" ? species.name + " " + species.node : species.name;
            var stem = export.BuiltArtFolder + "Trees/" + Assets.Stem(name);
            var dressing = new Dressing
            {
                MaterialOf = (finish, colour) => materials.Plant(species.texture, colour),
                ColourSteps = LeafColourSteps,
                IsTwoSided = true,
            };
            var models = LodScreenHeights.Select((height, lod) => new Model(
                $"{stem}_lod{lod}.asset", meshes.Read($"{species.node}_lod{lod}"),
                dressing)).ToArray();
            return Assets.WritePrefab(stem + ".prefab", root =>
            {
                var lods = models.Select((model, lod) => AddLod(root, model, lod)).ToArray();
                var group = root.AddComponent<LODGroup>();
                group.SetLODs(lods);
                group.RecalculateBounds();
                if (species.trunk_radius > 0) AddTrunk(root, species);
            });
        }

        static LOD AddLod(GameObject root, Model model, int lod)
        {
            var child = new GameObject("LOD" + lod);
            child.transform.SetParent(root.transform, false);
            return new LOD(LodScreenHeights[lod], new Renderer[] { model.ShowOn(child) });
        }

        // The capsule's round foot is in the ground, so that nothing slips under it.
        static void AddTrunk(GameObject root, Kit.Species species)
        {
            var trunk = root.AddComponent<CapsuleCollider>();
            float top = TrunkShare * species.height, bottom = -species.trunk_radius;
            trunk.radius = species.trunk_radius;
            trunk.height = top - bottom;
            trunk.center = new Vector3(0, (top + bottom) / 2, 0);
        }

        static void KeepUsersTrees(Export export, TerrainData data, List<TreePrototype> prototypes,
                                   List<TreeInstance> trees)
        {
            var earlier = data.treePrototypes;
            var byPrototype = data.treeInstances.ToLookup(tree => tree.prototypeIndex);
            for (int i = 0; i < earlier.Length; i++)
            {
                if (earlier[i].prefab == null || IsBuilt(export, earlier[i].prefab)) continue;
                foreach (var tree in byPrototype[i])
                {
                    var kept = tree;
                    kept.prototypeIndex = prototypes.Count;
                    trees.Add(kept);
                }
                prototypes.Add(earlier[i]);
            }
        }

        static bool IsBuilt(Export export, GameObject prefab)
        {
            var path = AssetDatabase.GetAssetPath(prefab);
            return new[] { export.Folder, export.TopFolder }
                .SelectMany(folder => new[] { "Built/", "Replacements/", "textures/tree_" }
                    .Select(below => folder + below))
                .Any(prefix => path.StartsWith(prefix, StringComparison.Ordinal));
        }
    }
}
