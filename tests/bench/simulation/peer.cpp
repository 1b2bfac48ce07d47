#include "peer.h"

#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>

#include <memory>
#include <random>
#include <vector>

struct Peer {
    dtNavMesh mesh;
    dtCrowd crowd;
};

namespace
{

// Few polygons and no walls, which is the easiest ground for Detour.
constexpr int FIELD_M = 512;
constexpr int SQUARES = 16;
constexpr int SQUARE_M = FIELD_M / SQUARES;
constexpr float HEIGHT_M = 2.0f;

int corner(int x, int z)
{
    return z * (SQUARES + 1) + x;
}

int square(int x, int z)
{
    constexpr int BORDER = 0xFFFF;
    return x >= 0 && z >= 0 && x < SQUARES && z < SQUARES ? z * SQUARES + x : BORDER;
}

bool lay_field(dtNavMesh &mesh)
{
    std::vector<unsigned short> corners, polygons;
    for (int z = 0; z <= SQUARES; z++)
        for (int x = 0; x <= SQUARES; x++)
            for (int coordinate : {x * SQUARE_M, 0, z * SQUARE_M})
                corners.push_back(coordinate);
    for (int z = 0; z < SQUARES; z++)
        for (int x = 0; x < SQUARES; x++)
            for (int index :
                 {corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z),
                  square(x - 1, z), square(x, z + 1), square(x + 1, z), square(x, z - 1)})
                polygons.push_back(index);
    std::vector<unsigned short> flags(SQUARES * SQUARES, 1);
    std::vector<unsigned char> areas(SQUARES * SQUARES, 0);

    dtNavMeshCreateParams field = {};
    field.verts = corners.data();
    field.vertCount = (SQUARES + 1) * (SQUARES + 1);
    field.polys = polygons.data();
    field.polyFlags = flags.data();
    field.polyAreas = areas.data();
    field.polyCount = SQUARES * SQUARES;
    field.nvp = 4;
    dtVset(field.bmax, FIELD_M, HEIGHT_M, FIELD_M);
    field.walkableHeight = HEIGHT_M;
    field.cs = field.ch = 1.0f;
    field.buildBvTree = true;
    unsigned char *data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&field, &data, &size) &&
           dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

// The ranges and switches that Recast's demo starts with, and dtCrowd::init's own avoidance.
dtCrowdAgentParams default_agent(float radius_m, float speed_mps)
{
    dtCrowdAgentParams agent = {};
    agent.radius = radius_m;
    agent.height = HEIGHT_M;
    agent.maxAcceleration = 8.0f;
    agent.maxSpeed = speed_mps;
    agent.collisionQueryRange = 12.0f * radius_m;
    agent.pathOptimizationRange = 30.0f * radius_m;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                        DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    return agent;
}

// Detour's own queue plans a few paths in an update, and would leave most agents standing.
bool give_path(dtCrowd &crowd, dtCrowdAgent &agent, const float *goal)
{
    constexpr int MAX_PATH = 4 * SQUARES;
    const dtNavMeshQuery *query = crowd.getNavMeshQuery();
    dtPolyRef path[MAX_PATH];
    int length = 0;
    query->findNearestPoly(goal, crowd.getQueryExtents(), crowd.getFilter(0), &agent.targetRef,
                           agent.targetPos);
    query->findPath(agent.corridor.getFirstPoly(), agent.targetRef, agent.npos, agent.targetPos,
                    crowd.getFilter(0), path, &length, MAX_PATH);
    if (length == 0 || path[length - 1] != agent.targetRef)
        return false;
    agent.corridor.setCorridor(agent.targetPos, path, length);
    agent.targetState = DT_CROWDAGENT_TARGET_VALID;
    return true;
}

} // namespace

Peer *peer_create(int agent_count, float radius_m, float speed_mps)
{
    auto peer = std::make_unique<Peer>();
    if (!lay_field(peer->mesh) || !peer->crowd.init(agent_count, radius_m, &peer->mesh))
        return nullptr;
    dtCrowdAgentParams params = default_agent(radius_m, speed_mps);
    std::mt19937 random(1);
    std::uniform_real_distribution<float> anywhere(1.0f, FIELD_M - 1.0f);
    for (int i = 0; i < agent_count; i++) {
        float start[] = {anywhere(random), 0.0f, anywhere(random)};
        float goal[] = {start[0] < FIELD_M / 2 ? FIELD_M - 1.0f : 1.0f, 0.0f, anywhere(random)};
        int index = peer->crowd.addAgent(start, &params);
        if (index < 0 || !give_path(peer->crowd, *peer->crowd.getEditableAgent(index), goal))
            return nullptr;
    }
    return peer.release();
}

void peer_destroy(Peer *peer)
{
    delete peer;
}

void peer_update(Peer *peer, float seconds)
{
    peer->crowd.update(seconds, nullptr);
}

int peer_count_walking(Peer *peer)
{
    int count = 0;
    for (int i = 0; i < peer->crowd.getAgentCount(); i++) {
        const dtCrowdAgent *agent = peer->crowd.getAgent(i);
        count += agent->targetState == DT_CROWDAGENT_TARGET_VALID &&
                 dtVlen(agent->vel) > 0.5f * agent->params.maxSpeed;
    }
    return count;
}
