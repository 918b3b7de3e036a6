// Loads the scenes of a level's tiles near the camera, and shows a coarse copy of each of the others.
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;

public class ComarcaStreamer : MonoBehaviour
{
    [Serializable]
    public class Tile
    {
        public string scene;
        public Terrain distant;
    }

    /// A tile stays until it is this many times `loadRange` away.
    const float UnloadRatio = 1.25f;

    [Tooltip("Metres from the camera within which tiles are loaded.")]
    public float loadRange = 800;
    [Tooltip("If it is empty, the main camera.")]
    public Transform follow;
    public List<Tile> tiles = new List<Tile>();

    AsyncOperation running;

    // The first tiles arrive with the next frame, so that the player finds ground.
    void Awake()
    {
        foreach (var tile in tiles)
        {
            if (!IsLoaded(tile) && DistanceTo(tile) < loadRange)
                SceneManager.LoadScene(tile.scene, LoadSceneMode.Additive);
        }
    }

    void Update()
    {
        foreach (var tile in tiles)
        {
            bool isLoaded = IsLoaded(tile);
            tile.distant.gameObject.SetActive(!isLoaded);
            if (running != null && !running.isDone) continue;
            float distance = DistanceTo(tile);
            if (distance < loadRange && !SceneManager.GetSceneByPath(tile.scene).IsValid())
            {
                running = SceneManager.LoadSceneAsync(tile.scene, LoadSceneMode.Additive);
            }
            else if (isLoaded && distance > UnloadRatio * loadRange)
            {
                running = SceneManager.UnloadSceneAsync(tile.scene);
                running.completed += _ => Resources.UnloadUnusedAssets();
            }
        }
    }

    static bool IsLoaded(Tile tile) => SceneManager.GetSceneByPath(tile.scene).isLoaded;

    /// Without a camera, every tile is at the range's edge, and so stays as it is.
    float DistanceTo(Tile tile)
    {
        if (follow == null && Camera.main == null) return loadRange;
        var eye = (follow != null ? follow : Camera.main.transform).position -
            tile.distant.transform.position;
        var size = tile.distant.terrainData.size;
        return new Vector2(Mathf.Max(Mathf.Max(-eye.x, eye.x - size.x), 0),
            Mathf.Max(Mathf.Max(-eye.z, eye.z - size.z), 0)).magnitude;
    }
}
