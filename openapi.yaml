# Generated from the routes by `make openapi`.
openapi: 3.1.0
info:
  title: xiangqi-service
  version: 0.1.0
  description: |
    Legal moves, verdicts and hints for xiangqi, janggi and bead. The service keeps no games: each request names one by
    `fen` and the `moves` played since, as a JSON body (POST) or a query (GET; lists separated by commas, `+` as `%2B`).
    Fields are optional unless marked, `null` means absent, and an unknown field is an error.

    Moves and points in replies are ICCS: files a-i, ranks 0-9 from the upper-case side (`h2e2`, `pass`). Only fields
    named `text` follow `notation`. Replies may gain fields, and enums values, in later releases.
servers:
- url: /
security:
- {}
- apiKey: []
tags:
- name: Rules
  description: Legal moves and the referee's verdicts.
- name: Search
  description: The engine's moves.
- name: Teaching
  description: Mates and game reviews.
- name: Records
  description: Game files, read and written.
- name: Pictures
  description: Boards as images.
- name: Service
  description: Probes and descriptions of this server.
paths:
  /openapi.yaml:
    get:
      operationId: getOpenApi
      tags:
      - Service
      summary: This document
      security: []
      responses:
        '200':
          description: The answer.
          content:
            application/yaml:
              schema: {}
  /healthz:
    get:
      operationId: checkHealth
      tags:
      - Service
      summary: Whether the process is alive
      security: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
  /readyz:
    get:
      operationId: checkReadiness
      tags:
      - Service
      summary: Whether to send it requests
      description: Redis has no part in this.
      security: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
  /metrics:
    get:
      operationId: getMetrics
      tags:
      - Service
      summary: Metrics for Prometheus
      security: []
      responses:
        '200':
          description: The answer.
          content:
            text/plain:
              schema:
                type: string
components:
  securitySchemes:
    apiKey:
      type: http
      scheme: bearer
      description: Needed where the server has keys set.
  responses:
    InvalidRequest:
      description: '`invalid_request`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Unauthorized:
      description: '`unauthorized`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    RequestTimeout:
      description: '`request_timeout`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    BodyTooLarge:
      description: '`body_too_large`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    UnsupportedMediaType:
      description: '`unsupported_media_type`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    InvalidContent:
      description: '`invalid_fen`, `illegal_position`, `illegal_move`, `ambiguous_move`, `unreadable_move`, `unreadable_record`,
        `limit_exceeded`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    RateLimited:
      description: '`rate_limited`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      headers:
        Retry-After:
          description: Seconds to wait.
          schema:
            type: integer
    InternalError:
      description: '`internal_error`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Overloaded:
      description: '`overloaded`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      headers:
        Retry-After:
          description: Seconds to wait.
          schema:
            type: integer
  schemas:
    ErrorCode:
      type: string
      enum:
      - invalid_request
      - invalid_fen
      - illegal_position
      - illegal_move
      - ambiguous_move
      - unreadable_move
      - unreadable_record
      - limit_exceeded
      - unauthorized
      - not_found
      - method_not_allowed
      - request_timeout
      - body_too_large
      - unsupported_media_type
      - rate_limited
      - overloaded
      - internal_error
    Health:
      description: The answer of a probe.
      type: object
      required:
      - status
      properties:
        status:
          type: string
          enum:
          - ok
    Problem:
      description: An error, as RFC 9457 describes it.
      type: object
      required:
      - type
      - title
      - status
      - code
      - detail
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        code:
          $ref: '#/components/schemas/ErrorCode'
        detail:
          type: string
        field:
          description: The field at fault.
          anyOf:
          - type: string
          - type: 'null'
        ply:
          description: The move at fault, counted from 1.
          anyOf:
          - type: integer
          - type: 'null'
        reason:
          description: Why that move is refused.
          anyOf:
          - $ref: '#/components/schemas/Reason'
          - type: 'null'
    Reason:
      description: Why a move is refused.
      type: object
      required:
      - code
      - message
      - squares
      properties:
        code:
          $ref: '#/components/schemas/ReasonCode'
        message:
          type: string
        squares:
          description: The points at fault, such as the horse's leg or the checker.
          type: array
          items:
            type: string
        candidates:
          description: The moves that an ambiguous text fits.
          anyOf:
          - type: array
            items:
              type: string
          - type: 'null'
    ReasonCode:
      type: string
      enum:
      - game_over
      - unreadable_move
      - ambiguous_move
      - no_such_move
      - no_piece
      - not_your_turn
      - own_piece_on_target
      - soldier_backward
      - soldier_sideways_before_river
      - wrong_shape
      - leaves_palace
      - elephant_crosses_river
      - horse_leg_blocked
      - elephant_eye_blocked
      - path_blocked
      - cannon_needs_screen
      - cannon_too_many_screens
      - cannon_jumps_cannon
      - cannon_captures_cannon
      - pass_not_allowed
      - bikjang_unanswered
      - generals_facing
      - ignores_check
      - exposes_general
