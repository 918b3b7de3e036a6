// The level's objects in the scene. The Terrain is known by its data, and the objects under it by
// a mark on their names, because a component from an Editor folder cannot stay in a scene.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace ComarcaImport
{
    class Level : IDisposable
    {
        const string Mark = " [Comarca]", OldMark = " (old)";
        /// The name of an instance of a user's prefab, whose parts are the prefab's own.
        const string Instance = "Replacement" + Mark;
        /// Keeps the ground close enough to its true height for the roads that lie on it.
        const float GroundErrorPixels = 2;

        static readonly Type[] BuiltComponents =
        {
            typeof(LODGroup), typeof(MeshCollider), typeof(MeshRenderer), typeof(MeshFilter),
            typeof(LineRenderer),
        };

        readonly Terrain terrain;
        readonly bool isNew;
        readonly HashSet<Transform> used = new HashSet<Transform>();
        readonly Dictionary<Transform, Pose> usersObjects = new Dictionary<Transform, Pose>();

        public Level(Export export, TerrainData data)
        {
            terrain = Find(data);
            isNew = terrain == null;
            if (isNew) terrain = Create(export, data);
            NoteUsersObjects(terrain.transform);
            terrain.transform.position = export.Manifest.position;
            JoinTiles(export.Folder.TrimEnd('/'));
        }

        public TerrainData Data => terrain.terrainData;

        /// A folder of objects under the Terrain, at the world's origin.
        public GameObject Group(string name) => Part(name, Vector3.zero);

        public GameObject Part(string name, Vector3 position) =>
            Child(terrain.gameObject, name, position);

        /// The earlier build's object of that name, or else a new one, put at a world position.
        public GameObject Child(GameObject parent, string name, Vector3 position)
        {
            var child = ChildrenOf(parent.transform)
                .FirstOrDefault(item => item.name == name + Mark && !used.Contains(item));
            if (child == null)
            {
                child = new GameObject(name + Mark).transform;
                child.SetParent(parent.transform, false);
            }
            used.Add(child);
            child.position = position;
            return child.gameObject;
        }

        /// Gives `holder` an instance of `prefab` in the place of an earlier build's, or none for null.
        public void Instantiate(GameObject prefab, GameObject holder)
        {
            foreach (var old in ChildrenOf(holder.transform).Where(item => item.name == Instance))
                Object.DestroyImmediate(old.gameObject);
            if (prefab == null) return;
            var instance = (GameObject)PrefabUtility.InstantiatePrefab(prefab, holder.transform);
            instance.name = Instance;
            used.Add(instance.transform);
        }

        /// Removes what an earlier build made and this one has not asked for.
        public void RemoveLeftovers() => RemoveLeftovers(terrain.transform);

        /// Puts the user's objects back where they stood, since their parents may have moved.
        public void Dispose()
        {
            foreach (var pair in usersObjects) Restore(pair.Key, pair.Value);
            if (PrefabUtility.IsPartOfPrefabInstance(terrain)) RecordOverrides();
            terrain.Flush();
            Terrain.SetConnectivityDirty();
            if (isNew) Undo.RegisterCreatedObjectUndo(terrain.gameObject, "Build Comarca terrain");
            EditorSceneManager.MarkSceneDirty(terrain.gameObject.scene);
        }

        static Terrain Find(TerrainData data) =>
            Enumerable.Range(0, SceneManager.sceneCount).Select(SceneManager.GetSceneAt)
                .Where(scene => scene.isLoaded).SelectMany(scene => scene.GetRootGameObjects())
                .SelectMany(root => root.GetComponentsInChildren<Terrain>(true))
                .FirstOrDefault(item => item.terrainData == data);

        static Terrain Create(Export export, TerrainData data)
        {
            var created = Terrain.CreateTerrainGameObject(data).GetComponent<Terrain>();
            created.name = Path.GetFileName(export.Folder.TrimEnd('/'));
            if (export.Kit != null) created.heightmapPixelError = GroundErrorPixels;
            return created;
        }

        // Unity joins the Terrains of one group by their places. Unlike SetNeighbors, that is saved
        // with the scene, and it covers tiles that are built at different times.
        void JoinTiles(string folder)
        {
            if (!Regex.IsMatch(Path.GetFileName(folder), @"^tile_\d+_\d+$")) return;
            terrain.groupingID = Assets.Hash(folder.Substring(0, folder.LastIndexOf('/')));
            terrain.allowAutoConnect = true;
        }

        void NoteUsersObjects(Transform parent)
        {
            foreach (var child in ChildrenOf(parent))
            {
                if (child.name == Instance) continue;
                if (IsMarked(child)) NoteUsersObjects(child);
                else usersObjects[child] = new Pose(child.position, child.rotation);
            }
        }

        static void Restore(Transform item, Pose pose)
        {
            if (item.position != pose.position) item.position = pose.position;
            if (item.rotation != pose.rotation) item.rotation = pose.rotation;
        }

        // Where the user has made the level a prefab, changes last only as recorded overrides.
        void RecordOverrides()
        {
            foreach (var part in terrain.gameObject.GetComponentsInChildren<Component>(true))
            {
                if (part == null || !PrefabUtility.IsPartOfPrefabInstance(part)) continue;
                PrefabUtility.RecordPrefabInstancePropertyModifications(part);
                PrefabUtility.RecordPrefabInstancePropertyModifications(part.gameObject);
            }
        }

        void RemoveLeftovers(Transform parent)
        {
            foreach (var child in ChildrenOf(parent).Where(IsMarked))
            {
                RemoveLeftovers(child);
                if (!used.Contains(child)) Retire(child.gameObject);
            }
        }

        // An object that holds something of the user's is emptied and left to them.
        static void Retire(GameObject item)
        {
            item.name = item.name.Substring(0, item.name.Length - Mark.Length) + OldMark;
            // Unity forbids destroying a part of a prefab instance.
            if (PrefabUtility.IsPartOfPrefabInstance(item))
            {
                foreach (var renderer in item.GetComponents<Renderer>()) renderer.enabled = false;
                foreach (var solid in item.GetComponents<MeshCollider>()) solid.enabled = false;
                return;
            }
            foreach (var component in BuiltComponents.Select(type => item.GetComponent(type)))
                if (component != null) Object.DestroyImmediate(component);
            if (item.transform.childCount == 0 && item.GetComponents<Component>().Length == 1)
                Object.DestroyImmediate(item);
        }

        static bool IsMarked(Transform item) => item.name.EndsWith(Mark, StringComparison.Ordinal);

        static Transform[] ChildrenOf(Transform parent) =>
            Enumerable.Range(0, parent.childCount).Select(parent.GetChild).ToArray();
    }

    static class Components
    {
        public static T Ensure<T>(this GameObject holder) where T : Component
        {
            var component = holder.GetComponent<T>();
            return component != null ? component : holder.AddComponent<T>();
        }
    }
}
