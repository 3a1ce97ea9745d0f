! A client in fixed form that, like Quantum ESPRESSO, has C functions
! with FFTW's names. The library must go on calling its own. It also
! copies a plan, which the FFTW that the others are run on cannot.
      program own_names
      use arrays
      implicit none
      include 'fftw3.f'
      integer*8 p, copy
      call reset()
      call dfftw_plan_dft_1d(p, 4, z, w, FFTW_FORWARD, FFTW_ESTIMATE)
      call dfftw_copy_plan(copy, p)
      call dfftw_destroy_plan(p)
      call dfftw_execute(copy)
      call dfftw_destroy_plan(copy)
      call check(w(1) == sum(z(1:4)), 'the first bin is the sum')
      end

      subroutine fftw_print_plan() bind(C)
      error stop 'the library called the program'
      end

#ifndef STATIC
      subroutine fftw_plan_many_dft() bind(C)
      error stop 'the library called the program'
      end

      subroutine fftw_destroy_plan() bind(C)
      error stop 'the library called the program'
      end
#endif
