; The bands of a diamond lattice of dielectric spheres, for MPB. Parameters: grid, bands, points.
(define-param grid 32)
(define-param bands 5)
(define-param points 1)

(set! geometry-lattice
      (make lattice
        (basis-size (sqrt 0.5) (sqrt 0.5) (sqrt 0.5))
        (basis1 0 1 1) (basis2 1 0 1) (basis3 1 1 0)))
(define (ball at) (make sphere (center at at at) (radius 0.25) (material (make dielectric (epsilon 11.56)))))
(set! geometry (list (ball 0.125) (ball -0.125)))
(set! k-points (interpolate points (list (vector3 0 0.625 0.375) (vector3 0.1 0.5 0.2))))
(set! resolution grid)
(set! num-bands bands)
(set! mesh-size 2)
(set! tolerance 1e-11)
(set! deterministic? true)
(set! output-epsilon (lambda () #f))
(run)
